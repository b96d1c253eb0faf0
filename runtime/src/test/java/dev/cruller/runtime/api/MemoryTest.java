package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_ARGB;
import static dev.cruller.runtime.Cl.CL_BGRA;
import static dev.cruller.runtime.Cl.CL_BUFFER_CREATE_TYPE_REGION;
import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_DEPTH;
import static dev.cruller.runtime.Cl.CL_HALF_FLOAT;
import static dev.cruller.runtime.Cl.CL_IMAGE_FORMAT;
import static dev.cruller.runtime.Cl.CL_INVALID_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_FLAGS;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_MAP_COUNT;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_ARRAY;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_FINE_GRAIN_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_USES_SVM_POINTER;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_RA;
import static dev.cruller.runtime.Cl.CL_RG;
import static dev.cruller.runtime.Cl.CL_RGB;
import static dev.cruller.runtime.Cl.CL_RGBA;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT32;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT8;
import static dev.cruller.runtime.Cl.CL_SNORM_INT8;
import static dev.cruller.runtime.Cl.CL_TRUE;
import static dev.cruller.runtime.Cl.CL_UNORM_INT16;
import static dev.cruller.runtime.Cl.CL_UNORM_INT8;
import static dev.cruller.runtime.Cl.CL_UNORM_INT_101010;
import static dev.cruller.runtime.Cl.CL_UNORM_SHORT_565;
import static dev.cruller.runtime.Cl.CL_UNSIGNED_INT16;
import static dev.cruller.runtime.Cl.CL_sRGBA;
import static dev.cruller.runtime.api.Rig.NOW;
import static dev.cruller.runtime.api.Rig.RGBA8;
import static dev.cruller.runtime.api.Rig.at;
import static dev.cruller.runtime.api.Rig.description;
import static dev.cruller.runtime.api.Rig.list;
import static dev.cruller.runtime.api.Rig.number;
import static dev.cruller.runtime.api.Rig.plane;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the commands on buffers, images and SVM do to memory. */
final class MemoryTest {
    private final Rig rig = new Rig();
    private final ClQueue queue = rig.queue;

    private static int[] count(int length) {
        return IntStream.range(0, length).toArray();
    }

    @Test
    void aSubBufferSharesItsParentsBytesAndInheritsItsFlags() {
        MemorySegment host = Arena.ofAuto().allocateFrom(JAVA_INT, count(64));
        ClBuffer whole = Buffers.create(rig.context, list(), CL_MEM_USE_HOST_PTR | CL_MEM_READ_ONLY, 256, host);
        ClBuffer part = Buffers.createSubBuffer(whole, CL_MEM_HOST_READ_ONLY, CL_BUFFER_CREATE_TYPE_REGION, 128, 8);
        assertArrayEquals(new int[] {32, 33}, rig.read(part));
        assertEquals(host.address() + 128, number(MemoryObjects.info(part, CL_MEM_HOST_PTR)));
        assertEquals(
                CL_MEM_USE_HOST_PTR | CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY,
                number(MemoryObjects.info(part, CL_MEM_FLAGS)));
    }

    @Test
    void rectanglesMayInterleaveInOneBuffer() {
        ClBuffer grid = rig.ints(count(12));
        Queues.enqueue(
                queue,
                BufferCommands.copyRect(
                        queue,
                        grid,
                        grid,
                        new Placement(at(0, 1, 0), 16, 48),
                        new Placement(at(8, 0, 0), 16, 48),
                        at(8, 2, 1)),
                false,
                NOW);
        assertArrayEquals(new int[] {0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 10, 11}, rig.read(grid));
    }

    @Test
    void aRectangleHasItsOwnPitchesOnEachSide() {
        int[] host = new int[10];
        Placement inBuffer = new Placement(at(4, 1, 0), 12, 36);
        Placement inHost = new Placement(at(4, 0, 0), 8, 24);
        Queues.enqueue(
                queue,
                BufferCommands.readRect(
                        queue, rig.ints(count(18)), inBuffer, inHost, at(4, 2, 2), MemorySegment.ofArray(host)),
                true,
                NOW);
        assertArrayEquals(new int[] {0, 4, 0, 7, 0, 0, 0, 13, 0, 16}, host);
    }

    @Test
    void aFillKeepsThePatternThatItWasGiven() {
        ClBuffer buffer = rig.buffer(0, 4 * 20_004);
        ClEvent gate = Events.createUser(rig.context);
        int[] pattern = {1, 2};
        Queues.enqueue(
                queue,
                BufferCommands.fill(queue, buffer, MemorySegment.ofArray(pattern), 8, 8, 80_000),
                false,
                List.of(gate));
        pattern[0] = 9;
        Events.setUserStatus(gate, CL_COMPLETE);
        assertArrayEquals(
                IntStream.range(0, 20_004)
                        .map(i -> i < 2 || i >= 20_002 ? 0 : 1 + i % 2)
                        .toArray(),
                rig.read(buffer));
    }

    @Test
    void mappingsAreCountedAndWriteThrough() {
        ClBuffer buffer = rig.ints(1, 2, 3);
        MemorySegment first = rig.mapped(BufferCommands.map(queue, buffer, CL_MAP_WRITE, 4, 4))
                .view();
        Queues.enqueue(queue, BufferCommands.map(queue, buffer, CL_MAP_READ, 8, 4), true, NOW);
        first.set(JAVA_INT, 0, 7);
        Queues.enqueue(queue, MemoryObjects.unmap(queue, buffer, first.address()), false, NOW);
        assertArrayEquals(new int[] {1, 7, 3}, rig.read(buffer));
        assertEquals(1, number(MemoryObjects.info(buffer, CL_MEM_MAP_COUNT)));
    }

    @ParameterizedTest
    @CsvSource({
        "0x10F4, 4, 1, 1",
        "0x10F5, 4, 3, 1",
        "0x10F1, 4, 3, 1",
        "0x10F3, 4, 3, 2",
        "0x10F2, 4, 3, 2",
    })
    void everyTypeOfImageKeepsTexelsUnderPaddedPitches(int type, int x, int y, int z) {
        boolean layersInY = type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
        int slice = layersInY ? 10 : 20;
        ImageDescription description =
                new ImageDescription(type, x, y, z, layersInY ? y : z, 20, 4L * slice, 0, 0, null);
        ClImageFormat format = new ClImageFormat(CL_R, CL_SIGNED_INT32);
        ClImage image = Images.create(
                rig.context, list(), CL_MEM_COPY_HOST_PTR, format, description, MemorySegment.ofArray(count(40)));
        int[] expected = IntStream.range(0, x * y * z)
                .map(i -> i % x + i / x % y * (layersInY ? slice : 5) + i / (x * y) * slice)
                .toArray();
        ClBuffer packed = rig.buffer(0, 4L * expected.length);
        Queues.enqueue(
                queue, ImageCommands.copyToBuffer(queue, image, packed, Extent.ZERO, at(x, y, z), 0), false, NOW);
        assertArrayEquals(expected, rig.read(packed));
        int[] last = {0};
        Queues.enqueue(
                queue,
                ImageCommands.read(
                        queue, image, at(x - 1, y - 1, z - 1), Extent.ONE, 0, 0, MemorySegment.ofArray(last)),
                true,
                NOW);
        assertEquals(expected[expected.length - 1], last[0]);
    }

    @Test
    void everyListedFormatMakesAnImageOfEveryType() {
        ClBuffer buffer = rig.buffer(0, 256);
        for (int type = CL_MEM_OBJECT_IMAGE2D; type <= CL_MEM_OBJECT_IMAGE1D_BUFFER; type++) {
            List<ClImageFormat> formats = Images.supportedFormats(rig.context, CL_MEM_READ_WRITE, type);
            assertTrue(formats.containsAll(List.of(
                    RGBA8, new ClImageFormat(CL_BGRA, CL_UNORM_INT8), new ClImageFormat(CL_RG, CL_HALF_FLOAT))));
            for (ClImageFormat format : formats) {
                ClImage image = rig.image(
                        0, format, description(type, 2, 2, 2, type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? buffer : null));
                assertEquals(
                        new Info.Int32s(List.of(format.order(), format.type())), Images.info(image, CL_IMAGE_FORMAT));
                image.release();
            }
        }
    }

    @Test
    void fillColoursAreConvertedAsKernelsWouldWriteThem() {
        MemorySegment color = MemorySegment.ofArray(new float[] {1, 0.5f, -2, 0.25f});
        assertEquals("ff800040", filled(CL_RGBA, CL_UNORM_INT8, color));
        assertEquals("0080ff40", filled(CL_BGRA, CL_UNORM_INT8, color));
        assertEquals("207f4080", filled(CL_ARGB, CL_SNORM_INT8, color));
        assertEquals("ffbc0040", filled(CL_sRGBA, CL_UNORM_INT8, color));
        assertEquals("003c0034", filled(CL_RA, CL_HALF_FLOAT, color));
        assertEquals("00fc", filled(CL_RGB, CL_UNORM_SHORT_565, color));
        assertEquals("0000f83f", filled(CL_RGB, CL_UNORM_INT_101010, color));
        assertEquals("ffff", filled(CL_DEPTH, CL_UNORM_INT16, color.asSlice(0, 4)));
        MemorySegment integers = MemorySegment.ofArray(new int[] {300, -300, 5, -1});
        assertEquals("7f8005ff", filled(CL_RGBA, CL_SIGNED_INT8, integers));
        assertEquals("2c01ffff", filled(CL_RG, CL_UNSIGNED_INT16, integers));
    }

    private String filled(int order, int type, MemorySegment color) {
        ClImage image = rig.image(0, new ClImageFormat(order, type), plane(2, 2));
        Queues.enqueue(queue, ImageCommands.fill(queue, image, color, at(1, 0, 0), at(1, 2, 1)), false, NOW);
        Command.Map texel = rig.mapped(ImageCommands.map(queue, image, CL_MAP_READ, at(1, 1, 0), Extent.ONE));
        return HexFormat.of().formatHex(texel.view().toArray(JAVA_BYTE));
    }

    @Test
    void svmIsFilledCopiedWrappedAndFreedInOrder() {
        int before = rig.platform.liveObjects();
        MemorySegment shared = Svm.allocate(rig.context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 16, 64);
        ClBuffer wrapper = Buffers.create(rig.context, list(), CL_MEM_USE_HOST_PTR, 16, shared);
        Queues.enqueue(queue, Svm.fill(queue, shared, MemorySegment.ofArray(new int[] {3}), 4, 16), false, NOW)
                .release();
        Queues.enqueue(queue, Svm.copy(queue, shared.asSlice(4), MemorySegment.ofArray(new int[] {8}), 4), false, NOW)
                .release();
        assertArrayEquals(new int[] {3, 8, 3, 3}, rig.read(wrapper));
        assertEquals(CL_TRUE, number(MemoryObjects.info(wrapper, CL_MEM_USES_SVM_POINTER)));
        wrapper.release();
        Queues.enqueue(queue, Svm.freeLater(queue, list(shared.address()), null), false, NOW)
                .release();
        Queues.finish(queue);
        assertEquals(before, rig.platform.liveObjects());
    }

    /** A C host's pointer has no length, as this segment of the allocation and the gap behind it stands for. */
    @Test
    @SuppressWarnings("restricted")
    void noCallReachesPastAnSvmAllocation() {
        MemorySegment pointer = Svm.allocate(rig.context, CL_MEM_READ_WRITE, 64, 0)
                .reinterpret(128)
                .asSlice(56);
        ClBuffer buffer = rig.buffer(0, 16);
        ClImage image = rig.image(0, Rig.RGBA8, Rig.plane(2, 2));
        ClKernel kernel = rig.kernel("kernel void k(int4 v) {}");
        Placement packed = new Placement(Extent.ZERO, 0, 0);
        for (long flag : new long[] {CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR}) {
            Buffers.create(rig.context, Rig.NO_PROPERTIES, flag, 8, pointer).release();
            Rig.refused(CL_INVALID_BUFFER_SIZE, () -> Buffers.create(rig.context, Rig.NO_PROPERTIES, flag, 9, pointer));
            Rig.refused(
                    CL_INVALID_HOST_PTR,
                    () -> Images.create(rig.context, Rig.NO_PROPERTIES, flag, Rig.RGBA8, Rig.plane(2, 2), pointer));
        }
        List.<Runnable>of(
                        () -> BufferCommands.read(queue, buffer, 0, 9, pointer),
                        () -> BufferCommands.write(queue, buffer, 0, 9, pointer),
                        () -> BufferCommands.readRect(queue, buffer, packed, packed, at(3, 3, 1), pointer),
                        () -> BufferCommands.writeRect(queue, buffer, packed, packed, at(3, 3, 1), pointer),
                        () -> BufferCommands.fill(queue, buffer, pointer, 16, 0, 16),
                        () -> ImageCommands.read(queue, image, Extent.ZERO, at(2, 2, 1), 0, 0, pointer),
                        () -> ImageCommands.write(queue, image, Extent.ZERO, at(2, 2, 1), 0, 0, pointer),
                        () -> ImageCommands.fill(queue, image, pointer, Extent.ZERO, Extent.ONE),
                        () -> KernelArguments.set(kernel, 0, 16, pointer, _ -> null))
                .forEach(call -> Rig.refused(CL_INVALID_VALUE, call));
    }
}
