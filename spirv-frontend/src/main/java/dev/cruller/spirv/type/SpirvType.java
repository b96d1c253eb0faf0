package dev.cruller.spirv.type;

import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A type of a module. Its text is for messages, and is OpenCL C where that has the type. */
public sealed interface SpirvType
        permits CompositeType,
                SpirvType.Numeric,
                SpirvType.PointerTo,
                SpirvType.ImageOf,
                SpirvType.PipeOf,
                SpirvType.SampledImage,
                SpirvType.OpaqueHandle,
                SpirvType.Sizeless {
    /** Adjacent scalars that are read or written as one, at an offset in bytes. */
    record ScalarRun(long offset, ScalarKind kind, int count) {
        public long end() {
            return offset + (long) count * kind.size();
        }
    }

    default long size() {
        return Long.BYTES;
    }

    default int alignment() {
        return (int) size();
    }

    /** How many IR values stand for a value. */
    default long scalarCount() {
        return 1;
    }

    /** Where its scalars lie, in order. Only for a type whose scalars are few enough to be a value. */
    default List<ScalarRun> runs() {
        return List.of(new ScalarRun(0, ScalarKind.POINTER, 1));
    }

    /** What each of those IR values stands for. */
    default List<ScalarKind> scalars() {
        List<ScalarKind> kinds = new ArrayList<>();
        for (ScalarRun run : runs()) {
            for (int i = 0; i < run.count(); i++) {
                kinds.add(run.kind());
            }
        }
        return kinds;
    }

    /** A number or a truth value, or a vector of them. */
    record Numeric(ScalarKind kind, int width) implements SpirvType {
        public static final Numeric BOOL = new Numeric(ScalarKind.BOOL, 1);
        public static final Numeric INT = new Numeric(ScalarKind.I32, 1);

        @Override
        public long size() {
            return (long) kind.size() * (width == 3 ? 4 : width);
        }

        @Override
        public long scalarCount() {
            return width;
        }

        @Override
        public List<ScalarRun> runs() {
            return List.of(new ScalarRun(0, kind, width));
        }

        public Numeric component() {
            return new Numeric(kind, 1);
        }

        public String spelling(boolean isSigned) {
            return kind.spelling(isSigned) + (width == 1 ? "" : width);
        }

        @Override
        public String toString() {
            return spelling(true);
        }
    }

    /** The target is an id, as it may be declared later. */
    record PointerTo(Space space, int target) implements SpirvType {
        public String spelling(String targetSpelling) {
            return space.name().toLowerCase(Locale.ROOT) + " " + targetSpelling + "*";
        }

        @Override
        public String toString() {
            return space.name().toLowerCase(Locale.ROOT) + " pointer";
        }
    }

    /** An image, with the number of its dimensions but for the layers. */
    record ImageOf(
            KernelParameter.Kind kind,
            int dimensions,
            boolean isArray,
            boolean isDepth,
            KernelParameter.AccessMode access)
            implements SpirvType {
        public String typeName() {
            return kind.name().toLowerCase(Locale.ROOT).replaceFirst("_", "") + "_t";
        }

        @Override
        public String toString() {
            return access.name().toLowerCase(Locale.ROOT) + " " + typeName();
        }
    }

    /** A pipe of any packet. */
    record PipeOf(KernelParameter.AccessMode access) implements SpirvType {
        @Override
        public String toString() {
            return access.name().toLowerCase(Locale.ROOT) + " pipe";
        }
    }

    /** An image and a sampler. */
    record SampledImage(ImageOf image) implements SpirvType {
        @Override
        public long size() {
            return 2 * Long.BYTES;
        }

        @Override
        public long scalarCount() {
            return 2;
        }

        @Override
        public List<ScalarRun> runs() {
            return List.of(new ScalarRun(0, ScalarKind.POINTER, 1), new ScalarRun(Long.BYTES, ScalarKind.I32, 1));
        }

        @Override
        public String toString() {
            return "sampled image";
        }
    }

    /** The handles that are integers in the IR. Compilers give each the room of a pointer. */
    enum OpaqueHandle implements SpirvType {
        SAMPLER,
        EVENT,
        RESERVE_ID,
        CLK_EVENT,
        QUEUE;

        @Override
        public List<ScalarRun> runs() {
            return List.of(new ScalarRun(0, this == SAMPLER ? ScalarKind.I32 : ScalarKind.I64, 1));
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT) + "_t";
        }
    }

    /** The types that no value has. */
    enum Sizeless implements SpirvType {
        VOID,
        OPAQUE,
        FUNCTION;

        @Override
        public long size() {
            return 0;
        }

        @Override
        public int alignment() {
            return 1;
        }

        @Override
        public long scalarCount() {
            return 0;
        }

        @Override
        public List<ScalarRun> runs() {
            return List.of();
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
