/* The smallest functions, so that a benchmark times the call alone. */
int add(int a, int b) { return a + b; }

int Java_JniCalls_add(void *env, void *class, int a, int b) { return a + b; }
