import java.util.Objects;

/** Beans with getters, a builder, inheritance and super calls. */
public class PayrollBeans {
    static class Employee {
        private final String name;
        private final int hours;

        Employee(Builder builder) {
            this.name = Objects.requireNonNull(builder.name);
            this.hours = builder.hours;
        }

        public String getName() {
            return name;
        }

        public int getHours() {
            return hours;
        }

        public double getPay() {
            return getHours() * 21.5 + Math.max(0, getHours() - 40) * 8.0;
        }
    }

    static class Manager extends Employee {
        Manager(Builder builder) {
            super(builder);
        }

        @Override
        public double getPay() {
            return super.getPay() * 1.25 + 100;
        }
    }

    static class Builder {
        private String name;
        private int hours;

        Builder name(String name) {
            this.name = name;
            return this;
        }

        Builder hours(int hours) {
            if (hours < 0) {
                throw new IllegalArgumentException("negative hours");
            }
            this.hours = hours;
            return this;
        }

        Employee build() {
            return hours % 5 == 0 ? new Manager(this) : new Employee(this);
        }
    }

    static long hire(int count) {
        String[] names = {"clerk", "driver", "cook", "porter"};
        double payroll = 0;
        long hashes = 0;
        for (int i = 0; i < count; i++) {
            Employee employee = new Builder().name(names[i % names.length]).hours(30 + i % 19).build();
            payroll += employee.getPay();
            if (i % 4 == 0) {
                hashes += Objects.hash(employee.getName(), employee.getHours());
            }
        }
        return (long) payroll + hashes;
    }

    public static void main(String[] args) {
        System.out.println(hire(480_000));
    }
}
