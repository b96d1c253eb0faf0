package dev.cruller.frontend.lower;

import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Location;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A place whose address has been worked out, and which holds no aggregate. */
sealed interface AddressedPlace {
    List<Value> read(Emitter out);

    void write(Emitter out, List<Value> values);

    /** A whole scalar or vector. */
    record Whole(Reference reference, CType type, Location location) implements AddressedPlace {
        @Override
        public List<Value> read(Emitter out) {
            out.locate(location);
            return out.read(reference, type);
        }

        @Override
        public void write(Emitter out, List<Value> values) {
            out.locate(location);
            out.write(reference, type, values);
        }
    }

    /** Some components of a vector. Each run of neighbours is one access, and the others are never touched. */
    record Swizzled(Reference reference, VectorType type, List<Integer> indices, Location location)
            implements AddressedPlace {
        @Override
        public List<Value> read(Emitter out) {
            out.locate(location);
            List<Value> components = new ArrayList<>(Collections.nCopies(
                    type.paddedWidth(), Constant.zero(type.component().element().type())));
            int start = 0;
            while (start < type.width()) {
                int count = runLength(start);
                if (count > 0) {
                    List<Value> run = out.read(component(out, start), type, count);
                    for (int i = 0; i < count; i++) {
                        components.set(start + i, run.get(i));
                    }
                }
                start += count + 1;
            }
            List<Value> picked = new ArrayList<>();
            for (int index : indices) {
                picked.add(components.get(index));
            }
            return picked;
        }

        @Override
        public void write(Emitter out, List<Value> values) {
            out.locate(location);
            int start = 0;
            while (start < type.width()) {
                int count = runLength(start);
                if (count > 0) {
                    List<Value> run = new ArrayList<>();
                    for (int i = 0; i < count; i++) {
                        run.add(values.get(indices.indexOf(start + i)));
                    }
                    out.write(component(out, start), type, run);
                }
                start += count + 1;
            }
        }

        private int runLength(int start) {
            int end = start;
            while (end < type.width() && indices.contains(end)) {
                end++;
            }
            return end - start;
        }

        private Reference component(Emitter out, int index) {
            return out.offset(reference, index * type.component().size());
        }
    }
}
