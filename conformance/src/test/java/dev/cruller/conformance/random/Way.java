package dev.cruller.conformance.random;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A way for Cruller to run a kernel. All must give the same result. Its text is as in {@code
 * source,unchecked,vector-256,direct,cold}.
 */
record Way(Input input, Checks checks, Width width, Form form, Heat heat) implements Serializable {
    static final Way PLAIN = new Way(Input.SOURCE, Checks.UNCHECKED, Width.SCALAR, Form.DIRECT, Heat.COLD);

    enum Input {
        SOURCE,
        /** With {@code -cl-opt-disable}. */
        SOURCE_UNOPTIMISED,
        /** Built, and loaded again from its binary. */
        SOURCE_RELOADED,
        SPIRV_O0,
        SPIRV_O2;

        boolean isSpirv() {
            return this == SPIRV_O0 || this == SPIRV_O2;
        }
    }

    enum Checks {
        UNCHECKED,
        CHECKED,
        /** Also with the work-items in a shuffled order, which only scalar code has. */
        CHECKED_SHUFFLED
    }

    enum Width {
        SCALAR(256),
        VECTOR_128(128),
        VECTOR_256(256),
        VECTOR_512(512);

        final int bits;

        Width(int bits) {
            this.bits = bits;
        }
    }

    enum Form {
        /** As in the JVM of the ICD. */
        DIRECT,
        /** As in a user's JVM, through the Vector API. */
        PUBLIC
    }

    enum Heat {
        COLD,
        /** Launched until C2 has compiled the vector code. */
        HOT
    }

    /**
     * Making code is most of the cost, so the kernels of a batch run in only two ways: one from source and one from
     * SPIR-V, and one of the two with checks. All else takes turns, with periods that have no common factor.
     */
    static List<Way> cold(long batch) {
        Input source = List.of(
                        Input.SOURCE, Input.SOURCE_UNOPTIMISED, Input.SOURCE, Input.SOURCE_RELOADED, Input.SOURCE)
                .get((int) (batch % 5));
        List<Input> inputs = batch % 2 == 0 ? List.of(source, spirv(batch)) : List.of(spirv(batch), source);
        Form form = batch % 7 % 3 == 1 ? Form.PUBLIC : Form.DIRECT;
        Width checked = batch % 13 % 4 == 2 ? vector(batch) : Width.SCALAR;
        Checks checks = batch % 13 % 4 == 3 ? Checks.CHECKED_SHUFFLED : Checks.CHECKED;
        Width unchecked = batch % 11 == 10 || batch % 11 == 5 ? Width.SCALAR : vector(batch);
        return List.of(
                new Way(inputs.get(0), Checks.UNCHECKED, unchecked, form, Heat.COLD),
                new Way(inputs.get(1), checks, checked, form, Heat.COLD));
    }

    /** The public form has few turns, since C2 takes several times as long over it. */
    static Way hot(long batch) {
        return new Way(
                batch % 5 < 3 ? Input.SOURCE : spirv(batch),
                batch % 7 == 6 ? Checks.CHECKED : Checks.UNCHECKED,
                vector(batch),
                batch % 11 == 3 ? Form.PUBLIC : Form.DIRECT,
                Heat.HOT);
    }

    /** The same for all runs of a batch, which can then share a module. */
    static Input spirv(long batch) {
        return batch / 2 % 2 == 0 ? Input.SPIRV_O0 : Input.SPIRV_O2;
    }

    private static Width vector(long batch) {
        return Width.values()[1 + (int) (batch % 3)];
    }

    static Way named(String text) {
        String[] words = text.toUpperCase(Locale.ROOT).replace('-', '_').split(",", -1);
        return new Way(
                Input.valueOf(words[0]),
                Checks.valueOf(words[1]),
                Width.valueOf(words[2]),
                Form.valueOf(words[3]),
                Heat.valueOf(words[4]));
    }

    Way from(Input other) {
        return new Way(other, checks, width, form, heat);
    }

    static String text(Enum<?>... parts) {
        return Arrays.stream(parts)
                .map(part -> part.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .collect(Collectors.joining(","));
    }

    @Override
    public String toString() {
        return text(input, checks, width, form, heat);
    }
}
