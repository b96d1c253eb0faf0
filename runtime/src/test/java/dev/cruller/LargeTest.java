package dev.cruller;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Sizes past 32 bits, and memory that runs out. */
class LargeTest extends ApiFixture {
    private static final long FOUR_GIB = 1L << 32;

    /** The file is sparse, so only the pages that are touched take room. */
    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "VECTOR"})
    void aKernelAndTheHostReachPastFourGibibytes(Code code, @TempDir Path folder) throws IOException {
        Path profile =
                Files.writeString(folder.resolve("large.profile"), "cruller-profile 1\nmax-mem-alloc-size = 5 GiB");
        try (FileChannel file = FileChannel.open(
                        folder.resolve("sparse"),
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.SPARSE);
                Arena arena = Arena.ofShared();
                Context large = Context.create(Settings.defaults().code(code).deviceProfile(profile.toString()))) {
            MemorySegment memory = file.map(FileChannel.MapMode.READ_WRITE, 0, FOUR_GIB + 256, arena);
            assertUsableAtItsEnd(large, large.wrap(ElementType.BYTE, memory));
            assertEquals(0, memory.get(JAVA_LONG, 0));
        }
    }

    @Test
    @EnabledIfSystemProperty(
            named = "cruller.test.large",
            matches = "true",
            disabledReason = "takes over 4 GiB of memory")
    void aBufferOfOverFourGibibytesIsAllocated() {
        assumeTrue(device.maxAllocationBytes() > FOUR_GIB + 256, "the machine has too little memory");
        assertUsableAtItsEnd(context, context.allocate(ElementType.BYTE, FOUR_GIB + 256));
    }

    private static void assertUsableAtItsEnd(Context context, Buffer<byte[]> buffer) {
        Kernel add = context.build("kernel void k(global uchar *a) { size_t i = get_global_id(0); a[i] += i >> 32; }")
                .kernel("k");
        Buffer<byte[]> around = buffer.slice(FOUR_GIB - 128, 256);
        context.queue().fill(around, (byte) 5).await();
        add.run(Range.of(256).withOffset(FOUR_GIB - 128), buffer);
        context.queue()
                .copy(buffer.slice(FOUR_GIB - 2, 4), buffer.slice(FOUR_GIB + 252, 4))
                .await();
        assertArrayEquals(
                new byte[] {5, 5, 6, 6}, buffer.slice(FOUR_GIB + 252, 4).read());
        KernelFault fault = assertThrows(
                        KernelFaultException.class, () -> add.run(Range.of(64).withOffset(FOUR_GIB + 193), buffer))
                .fault();
        assertEquals(FOUR_GIB + 256, fault.byteOffset());
    }

    /** One work-item in 2^28 notes its number, and so does the last. */
    @ParameterizedTest
    @CsvSource({"4294968320, 1", "1024, 4194305"})
    @EnabledIfSystemProperty(named = "cruller.test.large", matches = "true", disabledReason = "takes long")
    void aRangeHasOverFourBillionWorkItems(long width, long height) {
        long[] noted = new long[18];
        kernel("""
                kernel void k(global long *noted, long last) {
                    size_t i = get_global_linear_id();
                    if ((i & 0xfffffff) == 0) noted[i >> 28] = i + 1;
                    if (i == last) noted[17] = get_num_groups(0) * get_num_groups(1);
                }
                """).run(Range.of(width, height).withLocal(1024, 1), noted, width * height - 1);
        assertArrayEquals(
                LongStream.concat(LongStream.rangeClosed(0, 16).map(i -> (i << 28) + 1), LongStream.of((1 << 22) + 1))
                        .toArray(),
                noted);
    }

    @Test
    void memoryThatTheMachineLacksIsAnOpenClErrorAndTheContextGoesOn(@TempDir Path folder) throws IOException {
        Path profile =
                Files.writeString(folder.resolve("huge.profile"), "cruller-profile 1\nmax-mem-alloc-size = 65536 GiB");
        try (Context huge = Context.create(Settings.defaults().deviceProfile(profile.toString()))) {
            assertRefused(
                    "CL_MEM_OBJECT_ALLOCATION_FAILURE", "no room", () -> huge.allocate(ElementType.BYTE, 1L << 46));
            assertRefused("CL_MEM_OBJECT_ALLOCATION_FAILURE", "no room", () -> huge.allocateShared(1L << 46));
            assertArrayEquals(new int[] {1}, huge.buffer(new int[] {1}).read());
        }
    }
}
