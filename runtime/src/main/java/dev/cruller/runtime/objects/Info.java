package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_FALSE;
import static dev.cruller.runtime.Cl.CL_TRUE;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a query, typed by how it lies in C memory. */
public sealed interface Info {
    /** A {@code cl_uint}, {@code cl_int}, {@code cl_bool} or enumeration. */
    record Int32(int value) implements Info {}

    /** A {@code cl_ulong}, {@code size_t}, bit field or host address. */
    record Int64(long value) implements Info {}

    /** A string, which C gets with a closing zero. */
    record Text(String value) implements Info {}

    /** An array of pointers to strings, which C may keep for as long as the process lives. */
    record Texts(List<String> values) implements Info {}

    /** An array or a struct of 32-bit values. */
    record Int32s(List<Integer> values) implements Info {}

    /** An array of sizes or properties. It may be empty. */
    record Int64s(List<Long> values) implements Info {}

    /** An array of bytes. It may be empty. */
    record Bytes(MemorySegment value) implements Info {}

    /** An object, or a null handle. The caller gets no reference to it. */
    record Handle(@Nullable ClObject value) implements Info {}

    /** An array of objects. */
    record Handles(List<? extends ClObject> values) implements Info {}

    /** An array of {@code cl_name_version}. */
    record Versions(List<NameVersion> values) implements Info {}

    /** One binary for each device of a program. C passes an array of pointers to copy them to. */
    record Binaries(List<MemorySegment> values) implements Info {}

    /** A name with a packed {@code cl_version}. */
    record NameVersion(String name, int version) {}

    static Info of(boolean value) {
        return new Int32(value ? CL_TRUE : CL_FALSE);
    }

    static Info sizes(long... values) {
        List<Long> list = new ArrayList<>(values.length);
        for (long value : values) {
            list.add(value);
        }
        return new Int64s(list);
    }
}
