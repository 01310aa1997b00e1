import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Stack;
import java.util.function.BinaryOperator;

/** Stack machines over strings: postfix sums, bracket matching and named commands. */
public class StackCalculators {
    static long postfix(int count) {
        String[] tokens = "12 7 + 3 * 100 4 / - 55 2 * + 9 -".split(" ");
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Deque<Integer> stack = new ArrayDeque<>();
            for (String token : tokens) {
                switch (token) {
                    case "+" -> stack.push(stack.pop() + stack.pop());
                    case "-" -> stack.push(-stack.pop() + stack.pop());
                    case "*" -> stack.push(stack.pop() * stack.pop());
                    case "/" -> {
                        int divisor = stack.pop();
                        stack.push(stack.pop() / divisor);
                    }
                    default -> stack.push(Integer.valueOf(token));
                }
            }
            sum += stack.peek();
        }
        return sum;
    }

    static long brackets(int count) {
        String text = "{a[(b+c)*d]-(e[f])}".repeat(count);
        Stack<Character> open = new Stack<>();
        long matched = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '(' || c == '[' || c == '{') {
                open.push(c);
            } else if (")]}".indexOf(c) >= 0 && !open.isEmpty()) {
                matched += c - open.pop();
            }
        }
        return matched;
    }

    static long commands(int count) {
        Map<String, BinaryOperator<Double>> operations = new HashMap<>();
        operations.put("add", Double::sum);
        operations.put("mean", (a, b) -> (a + b) / 2);
        operations.put("max", Math::max);
        String[] script = {"add", "mean", "add", "max", "mean"};
        Double value = 0.0;
        for (int i = 0; i < count; i++) {
            value = operations.get(script[i % script.length]).apply(value, i * 0.25);
        }
        return value.longValue();
    }

    public static void main(String[] args) {
        System.out.println(postfix(7000));
        System.out.println(brackets(9200));
        System.out.println(commands(160_000));
    }
}
