package dev.cruller.backend.math;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Arguments for one call: three values of a format, and an integer. */
record Sample(Format format, double x, double y, double z, int n) {
    private static final int[] EDGE_INTEGERS = {
        0, 1, -1, 2, -2, 3, -3, 127, -149, 1024, -1075, (1 << 24) + 1, Integer.MAX_VALUE, Integer.MIN_VALUE
    };

    /** The edge cases of an expression, or every pair of them if it has two arguments, and then random ones. */
    static List<Sample> of(Format format, boolean usesY, boolean usesN, int randomCount) {
        Random random = new Random(1);
        List<Sample> samples = new ArrayList<>();
        List<Double> edges = edges(format);
        for (double x : edges) {
            if (usesY) {
                edges.forEach(y -> samples.add(new Sample(format, x, y, edges.get(random.nextInt(edges.size())), 0)));
            } else if (usesN) {
                for (int n : EDGE_INTEGERS) {
                    samples.add(new Sample(format, x, 0, 0, n));
                }
            } else {
                for (double near : new double[] {x, format.next(x, 0), format.next(x, 2 * x)}) {
                    samples.add(new Sample(format, near, 0, 0, 0));
                }
            }
        }
        for (int i = 0; i < randomCount; i++) {
            double x = draw(format, random);
            double y = random.nextInt(3) == 0 ? exponentInRange(format, x, random) : draw(format, random);
            double z = random.nextBoolean() ? -x * y : draw(format, random);
            samples.add(new Sample(format, x, format.round(y), format.round(z), (int) y));
        }
        return samples;
    }

    private static List<Double> edges(Format format) {
        List<Double> edges = new ArrayList<>(List.of(Double.NaN));
        double leastNormal = Math.scalb(1.0, 1 - format.maxExponent);
        double firstWhole = 1 / format.ulp(1);
        for (double magnitude : new double[] {
            0, format.ulp(0), leastNormal, 0.5, 1, 1.5, 2, 3, firstWhole + 1, format.max(), Double.POSITIVE_INFINITY
        }) {
            edges.add(magnitude);
            edges.add(-magnitude);
        }
        return edges;
    }

    private static double draw(Format format, Random random) {
        double unit = random.nextDouble(-1, 1);
        int range = format.maxExponent + format.precision;
        return format.round(
                switch (random.nextInt(10)) {
                    case 0, 1 -> Math.scalb(unit, random.nextInt(-range, format.maxExponent + 2));
                    case 2 -> Math.scalb(unit, random.nextInt(-format.precision, format.precision + 3));
                    case 3 -> unit;
                    case 4 -> unit * 4;
                    case 5 -> unit * 30;
                    case 6 -> unit * range;
                    case 7 -> Math.rint(unit * 720) / 4;
                    case 8 -> 1 + Math.scalb(unit, -random.nextInt(format.precision));
                    default -> Math.rint(Math.scalb(unit, random.nextInt(format.precision))) * Math.PI / 2;
                });
    }

    /** An exponent that takes x anywhere from underflow to overflow, where a power is hardest to get right. */
    private static double exponentInRange(Format format, double x, Random random) {
        double range = (format.maxExponent + format.precision) * StrictMath.log(2);
        return random.nextDouble(-range, range) / StrictMath.log(Math.abs(x));
    }

    @Override
    public String toString() {
        return "%s x = %a, y = %a, z = %a, n = %s".formatted(format, x, y, z, n);
    }
}
