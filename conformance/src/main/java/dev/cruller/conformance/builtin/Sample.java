package dev.cruller.conformance.builtin;

import java.math.BigDecimal;
import java.util.List;

/** The arguments for one lane of a function, and the result that it must give. */
record Sample(List<Long> arguments, Sample.Expected expected) {
    /** The results that the specification allows. */
    sealed interface Expected {
        boolean allows(Scalar type, long result);

        String show(Scalar type);
    }

    record Exactly(long value) implements Expected {
        @Override
        public boolean allows(Scalar type, long result) {
            return type.show(result).equals(show(type));
        }

        @Override
        public String show(Scalar type) {
            return type.show(type.wrap(value));
        }
    }

    record Within(BigDecimal exact, double ulps) implements Expected {
        @Override
        public boolean allows(Scalar type, long result) {
            double value = type.toDouble(result);
            double ulp = Math.scalb(1.0, Math.getExponent(exact.doubleValue()) + 1 - type.precision());
            return Double.isFinite(value)
                    && new BigDecimal(value).subtract(exact).abs().compareTo(new BigDecimal(ulp * ulps)) <= 0;
        }

        @Override
        public String show(Scalar type) {
            return exact + " within " + ulps + " ULP";
        }
    }
}
