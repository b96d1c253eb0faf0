package dev.cruller.runtime.program;

import dev.cruller.frontend.BuildResult;
import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.ir.Unit;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.Flag;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.LinkOptions;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.frontend.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** All that is needed to build a program again, in this release or a later one. */
public sealed interface Recipe {
    /** Makes a compiled object or a library, to link with others. */
    BuildResult part(Target target) throws InvalidOptionsException;

    BuildResult executable(Target target) throws InvalidOptionsException;

    /** False if any source was compiled with {@code -cl-opt-disable}. Only for a recipe that has been built. */
    boolean optimises();

    /** A compilation, with the headers that it read. */
    record Source(SourceFile file, String options, Map<String, byte[]> headers) implements Recipe {
        @Override
        public boolean optimises() {
            try {
                return !CompileOptions.parse(options).has(Flag.OPT_DISABLE);
            } catch (InvalidOptionsException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public BuildResult part(Target target) throws InvalidOptionsException {
            return Frontend.compile(file, CompileOptions.parse(options), target, IncludeResolver.recorded(headers));
        }

        @Override
        public BuildResult executable(Target target) throws InvalidOptionsException {
            return Frontend.build(file, CompileOptions.parse(options), target, IncludeResolver.recorded(headers));
        }
    }

    /** A link of compiled objects and libraries. */
    record Link(String options, List<Recipe> inputs) implements Recipe {
        @Override
        public boolean optimises() {
            return inputs.stream().allMatch(Recipe::optimises);
        }

        @Override
        public BuildResult part(Target target) throws InvalidOptionsException {
            return link(target, true);
        }

        @Override
        public BuildResult executable(Target target) throws InvalidOptionsException {
            return link(target, false);
        }

        private BuildResult link(Target target, boolean library) throws InvalidOptionsException {
            List<Unit> units = new ArrayList<>();
            for (Recipe input : inputs) {
                BuildResult part = input.part(target);
                if (part.unit() == null) {
                    return part;
                }
                units.add(part.unit());
            }
            return Frontend.link(
                    units, new LinkOptions(library, LinkOptions.parse(options).flags()));
        }
    }
}
