package dev.cruller.runtime.program;

import dev.cruller.backend.launch.CodeSettings;
import dev.cruller.backend.launch.CodeSettings.MathOption;
import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.Flag;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.LinkOptions;
import dev.cruller.frontend.options.Target;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.SourceFile;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that is needed to build a program again, in this release or a later one. */
public sealed interface Recipe {
    /** Whether the whole program counts as built with an option. Only for a recipe that has been built. */
    boolean has(Flag flag);

    /** What the options mean for the program's code. */
    default CodeSettings codeSettings(boolean worstPrecision) {
        Set<MathOption> math = EnumSet.noneOf(MathOption.class);
        if (has(Flag.FAST_RELAXED_MATH) || has(Flag.UNSAFE_MATH_OPTIMIZATIONS)) {
            math.add(MathOption.UNSAFE);
        }
        if (math.contains(MathOption.UNSAFE) || has(Flag.DENORMS_ARE_ZERO)) {
            math.add(MathOption.DENORMALS_MAY_FLUSH);
        }
        if (has(Flag.CORRECTLY_ROUNDED_DIVIDE_SQRT)) {
            math.add(MathOption.EXACT_DIVISION);
        }
        return new CodeSettings(!has(Flag.OPT_DISABLE), math, worstPrecision, Frontend.builtIns());
    }

    private static boolean compiledWith(String options, Flag flag) {
        try {
            return CompileOptions.parse(options).has(flag);
        } catch (InvalidOptionsException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A compilation, with the headers that it read. */
    record Source(SourceFile file, String options, Map<String, byte[]> headers) implements Recipe {
        @Override
        public boolean has(Flag flag) {
            return compiledWith(options, flag);
        }
    }

    /** A SPIR-V module, with the bits of the specialization constants that were set, by their ids. */
    record Il(IlModule module, String options, Map<Integer, Long> constants) implements Recipe {
        @Override
        public boolean has(Flag flag) {
            return compiledWith(options, flag);
        }

        BuildResult build(Target target, CompileOptions parsed, boolean links) {
            boolean uniformGroups = parsed.has(Flag.UNIFORM_WORK_GROUP_SIZE);
            return module.program()
                    .build(
                            IlModule.device(target),
                            constants,
                            uniformGroups,
                            parsed.has(Flag.FAST_RELAXED_MATH) || parsed.has(Flag.FINITE_MATH_ONLY),
                            links);
        }
    }

    /** A link of compiled objects and libraries. */
    record Link(String options, List<Recipe> inputs) implements Recipe {
        /** One input can take a freedom away from all, but only the link's own options can grant one to all. */
        @Override
        public boolean has(Flag flag) {
            if (flag == Flag.OPT_DISABLE || flag == Flag.DEBUG || flag == Flag.CORRECTLY_ROUNDED_DIVIDE_SQRT) {
                return inputs.stream().anyMatch(input -> input.has(flag));
            }
            try {
                return LinkOptions.parse(options).flags().contains(flag)
                        || inputs.stream().allMatch(input -> input.has(flag));
            } catch (InvalidOptionsException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
