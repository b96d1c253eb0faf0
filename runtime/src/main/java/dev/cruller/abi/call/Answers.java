package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.Info;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lays the answer to a query out in C memory. */
final class Answers {
    private static final Map<String, Long> LASTING_STRINGS = new ConcurrentHashMap<>();

    private Answers() {}

    static void write(Handles handles, Info info, long capacity, long target, long sizeTarget) {
        MemorySegment bytes = encode(handles, info);
        long size = bytes.byteSize();
        if (target != 0) {
            if (Long.compareUnsigned(capacity, size) < 0) {
                throw new ClException(
                        CL_INVALID_VALUE,
                        "param_value_size is " + capacity + ", but the answer has " + size + " bytes");
            }
            if (info instanceof Info.Binaries binaries) {
                writeBinaries(binaries.values(), target);
            } else {
                MemorySegment.copy(bytes, 0, HostMemory.from(target), 0, size);
            }
        }
        HostMemory.writeLong(sizeTarget, size);
    }

    /** The host supplies the pointers, and skips a device with a null one. */
    private static void writeBinaries(List<MemorySegment> binaries, long pointers) {
        long[] targets = HostMemory.readLongs(pointers, binaries.size());
        for (int i = 0; i < targets.length; i++) {
            if (targets[i] != 0) {
                HostMemory.from(targets[i]).copyFrom(binaries.get(i));
            }
        }
    }

    /** A pattern switch would link a call site, which costs more than the rest of a program's first query. */
    private static MemorySegment encode(Handles handles, Info info) {
        if (info instanceof Info.Int32 number) {
            return MemorySegment.ofArray(new int[] {number.value()});
        } else if (info instanceof Info.Int64 number) {
            return MemorySegment.ofArray(new long[] {number.value()});
        } else if (info instanceof Info.Text text) {
            byte[] characters = text.value().getBytes(UTF_8);
            return MemorySegment.ofArray(Arrays.copyOf(characters, characters.length + 1));
        } else if (info instanceof Info.Texts texts) {
            return MemorySegment.ofArray(texts.values().stream()
                    .mapToLong(text -> LASTING_STRINGS.computeIfAbsent(
                            text, _ -> Arena.global().allocateFrom(text).address()))
                    .toArray());
        } else if (info instanceof Info.Handle handle) {
            return MemorySegment.ofArray(new long[] {handles.of(handle.value())});
        } else if (info instanceof Info.Handles objects) {
            long[] words = new long[objects.values().size()];
            for (int i = 0; i < words.length; i++) {
                words[i] = handles.of(objects.values().get(i));
            }
            return MemorySegment.ofArray(words);
        } else if (info instanceof Info.Int32s numbers) {
            int[] values = new int[numbers.values().size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = numbers.values().get(i);
            }
            return MemorySegment.ofArray(values);
        } else if (info instanceof Info.Int64s numbers) {
            long[] values = new long[numbers.values().size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = numbers.values().get(i);
            }
            return MemorySegment.ofArray(values);
        } else if (info instanceof Info.Versions versions) {
            return Structs.nameVersions(versions.values());
        } else if (info instanceof Info.Binaries binaries) {
            return MemorySegment.ofArray(new long[binaries.values().size()]);
        }
        return ((Info.Bytes) info).value();
    }
}
