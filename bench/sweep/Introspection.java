import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.IntUnaryOperator;

public class Introspection {
    public static class Account implements Serializable {
        public String owner = "nobody";
        public long balance;
        public List<Integer> payments = new ArrayList<>();

        public long deposit(int amount) {
            return balance += amount;
        }
    }

    private static long serializeAndRead(int accounts, int times) throws Exception {
        var bank = new HashMap<String, Account>();
        for (int i = 0; i < accounts; i++) {
            Account account = new Account();
            account.owner = "owner" + i;
            account.payments.addAll(List.of(i, i * 1000));
            bank.put(account.owner, account);
        }
        long sum = 0;
        for (int i = 0; i < times; i++) {
            var bytes = new ByteArrayOutputStream();
            try (var out = new ObjectOutputStream(bytes)) {
                out.writeObject(bank);
            }
            try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
                sum += ((Map<?, ?>) in.readObject()).size() + bytes.size();
            }
        }
        return sum;
    }

    public static long smallSerializations() throws Exception {
        return serializeAndRead(2, 20_000);
    }

    public static long largeSerializations() throws Exception {
        return serializeAndRead(10_000, 20);
    }

    public static long reflectiveCalls() throws Exception {
        Constructor<Account> constructor = Account.class.getConstructor();
        Method deposit = Account.class.getMethod("deposit", int.class);
        Field balance = Account.class.getField("balance");
        long sum = 0;
        for (int i = 0; i < 10_000_000; i++) {
            Account account = constructor.newInstance();
            balance.setLong(account, i);
            sum += (Long) deposit.invoke(account, i & 63) + (Long) balance.get(account);
        }
        return sum;
    }

    public static long reflectiveLookups() throws Exception {
        long sum = 0;
        for (int i = 0; i < 1_000_000; i++) {
            Class<?> type = Class.forName(i % 2 == 0 ? "java.util.ArrayList" : "java.util.HashMap");
            sum += type.getMethod("size").getName().length() + type.getSimpleName().length() + type.getInterfaces().length;
            sum += Array.getLength(Array.newInstance(type, 3)) + Account.class.getDeclaredFields().length;
            if (List.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getSuperclass().getModifiers())) sum++;
        }
        return sum;
    }

    public static long proxies() {
        IntUnaryOperator target = x -> x * 3 + 1;
        var proxy = (IntUnaryOperator) Proxy.newProxyInstance(Introspection.class.getClassLoader(),
                new Class<?>[] {IntUnaryOperator.class}, (self, method, args) -> method.invoke(target, args));
        long sum = 0;
        for (int i = 0; i < 30_000_000; i++) sum += proxy.applyAsInt(i);
        return sum;
    }

    private static class Handles {
        static final MethodHandle DEPOSIT;
        static final VarHandle BALANCE, SLOTS = MethodHandles.arrayElementVarHandle(int[].class);

        static {
            try {
                DEPOSIT = MethodHandles.lookup().findVirtual(Account.class, "deposit", MethodType.methodType(long.class, int.class));
                BALANCE = MethodHandles.lookup().findVarHandle(Account.class, "balance", long.class);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }
    }

    public static long methodHandles() throws Throwable {
        Account account = new Account();
        MethodHandle bound = MethodHandles.insertArguments(Handles.DEPOSIT, 1, 5).bindTo(account);
        long sum = 0;
        for (int i = 0; i < 80_000_000; i++) sum += (long) Handles.DEPOSIT.invokeExact(account, i & 7) ^ (long) bound.invokeExact();
        return sum;
    }

    public static long varHandles() {
        Account account = new Account();
        int[] slots = new int[64];
        for (int i = 0; i < 50_000_000; i++) {
            Handles.BALANCE.getAndAdd(account, (long) (int) Handles.SLOTS.getAcquire(slots, i & 63));
            Handles.SLOTS.setRelease(slots, i * 7 & 63, i);
        }
        return account.balance;
    }
}
