package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_ACCELERATOR_TYPE_INTEL;
import static dev.cruller.runtime.Cl.CL_ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_ACCELERATOR_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_ACCELERATOR_TYPE_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_NO_ACCESS;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_NO_ACCESS_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_RG;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT32;
import static dev.cruller.runtime.Cl.CL_UNORM_INT8;
import static dev.cruller.runtime.Cl.CL_UNSIGNED_INT8;
import static dev.cruller.runtime.api.Rig.NOW;
import static dev.cruller.runtime.api.Rig.NULL;
import static dev.cruller.runtime.api.Rig.RGBA8;
import static dev.cruller.runtime.api.Rig.at;
import static dev.cruller.runtime.api.Rig.description;
import static dev.cruller.runtime.api.Rig.list;
import static dev.cruller.runtime.api.Rig.plane;
import static dev.cruller.runtime.api.Rig.released;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.intel.Accelerators;
import dev.cruller.runtime.intel.ClAccelerator;
import dev.cruller.runtime.intel.DirectMemory;
import dev.cruller.runtime.intel.PlanarImages;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClProgram;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Planar images, direct and shared memory, and motion estimation. */
final class BeignetExtensionsTest {
    private static final ClImageFormat LUMA = new ClImageFormat(CL_R, CL_UNORM_INT8);
    private static final int SIDE = 48;

    private final Rig rig = new Rig();

    @Test
    void thePlanesOfAnNv12ImageAreOrdinaryImages() {
        byte[] bytes = new byte[24];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) i;
        }
        long flags = CL_MEM_NO_ACCESS_INTEL
                | CL_MEM_HOST_NO_ACCESS
                | CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL
                | CL_MEM_COPY_HOST_PTR;
        ClImage planar =
                Images.create(rig.context, list(), flags, PlanarImages.NV12, plane(4, 4), MemorySegment.ofArray(bytes));
        ClImageFormat chroma = new ClImageFormat(CL_RG, CL_UNSIGNED_INT8);
        ClImage uv = rig.image(
                CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY, chroma, description(CL_MEM_OBJECT_IMAGE2D, 0, 0, 1, planar));
        assertEquals(at(2, 2, 1), uv.extent());
        byte[] texel = new byte[2];
        Queues.enqueue(
                rig.queue,
                ImageCommands.read(rig.queue, uv, at(1, 1, 0), Extent.ONE, 0, 0, MemorySegment.ofArray(texel)),
                true,
                NOW);
        assertArrayEquals(new byte[] {22, 23}, texel);
        Rig.refused(
                CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                () -> rig.image(0, chroma, description(CL_MEM_OBJECT_IMAGE2D, 0, 0, 0, planar)));
        Rig.refused(
                CL_INVALID_IMAGE_DESCRIPTOR,
                () -> rig.image(0, chroma, description(CL_MEM_OBJECT_IMAGE2D, 0, 0, 2, planar)));
        Rig.refused(CL_INVALID_VALUE, () -> rig.image(0, PlanarImages.NV12, plane(4, 4)));
        Rig.refused(CL_INVALID_IMAGE_SIZE, () -> rig.image(CL_MEM_HOST_NO_ACCESS, PlanarImages.NV12, plane(6, 4)));
    }

    @Test
    void anExportedBufferKeepsItsBytesAndSharesThem() {
        ClBuffer buffer = rig.ints(1, 2);
        MemorySegment file = Arena.ofAuto().allocate(8, 8);
        DirectMemory.map(buffer).set(JAVA_INT, 0, 3);
        Rig.refused(CL_INVALID_OPERATION, () -> DirectMemory.export(rig.context, buffer, file));
        DirectMemory.unmap(buffer);
        Rig.refused(CL_INVALID_VALUE, () -> DirectMemory.unmap(buffer));
        DirectMemory.export(rig.context, buffer, file);
        ClImage image = DirectMemory.importImage(
                rig.context, file, 4, CL_MEM_OBJECT_IMAGE2D, new ClImageFormat(CL_R, CL_SIGNED_INT32), 1, 1, 0);
        Queues.enqueue(
                rig.queue,
                ImageCommands.fill(
                        rig.queue, image, MemorySegment.ofArray(new int[] {9, 0, 0, 0}), Extent.ZERO, Extent.ONE),
                false,
                NOW);
        assertArrayEquals(new int[] {3, 9}, rig.read(buffer));
        assertArrayEquals(new int[] {3, 9}, rig.read(DirectMemory.importBuffer(rig.context, file)));
        Rig.refused(
                CL_INVALID_IMAGE_SIZE,
                () -> DirectMemory.importImage(rig.context, file, 4, CL_MEM_OBJECT_IMAGE2D, RGBA8, 1, 2, 0));
    }

    @Test
    void anAcceleratorChecksItsDescriptor() {
        Rig.refused(CL_INVALID_ACCELERATOR_TYPE_INTEL, () -> Accelerators.create(rig.context, 1, 16, NULL));
        Rig.refused(CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL, () -> Accelerators.create(rig.context, 0, 16, NULL));
        Rig.refused(CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL, () -> accelerator(0, 0, 0, 2));
        Rig.refused(
                CL_INVALID_ACCELERATOR_INTEL,
                () -> Accelerators.info(released(accelerator(0, 0, 0, 0)), CL_ACCELERATOR_TYPE_INTEL));
    }

    /** The source is the reference seen through a shift in quarter pixels, so that shift matches exactly. */
    @ParameterizedTest
    @CsvSource({
        "0, 0, 0, 5, 0, -44, 28",
        "1, 0, 1, 1, 0, 12, -16",
        "2, 0, 0, 0, 40, 44, 8",
        "0, 1, 0, 0, 0, 6, -4",
        "0, 2, 1, 0, 0, -3, 5"
    })
    void motionEstimationFindsAKnownShift(
            int blockType, int subpixel, int haar, int path, short predictedX, int shiftX, int shiftY) {
        int[] reference = new Random(4).ints(SIDE * SIDE, 0, 256).toArray();
        int[] source = new int[SIDE * SIDE];
        for (int y = 16; y < 32; y++) {
            for (int x = 16; x < 32; x++) {
                source[y * SIDE + x] = between(reference, x + shiftX / 4.0, y + shiftY / 4.0);
            }
        }
        int blocks = 1 << (2 * blockType);
        ClBuffer vectors = rig.buffer(0, 4L * blocks);
        ClBuffer residuals = rig.ints(-1, -1, -1, -1, -1, -1, -1, -1);
        ClProgram program =
                Programs.createWithBuiltInKernels(rig.context, List.of(rig.device), "block_motion_estimate_intel");
        ClKernel kernel = Rig.kernel(
                program,
                "block_motion_estimate_intel",
                accelerator(blockType, subpixel, haar, path),
                image(source),
                image(reference),
                rig.ints(predictedX),
                vectors,
                residuals);
        Queues.enqueue(rig.queue, Launches.ndRange(rig.queue, kernel, 2, list(16, 16), list(16, 16), null), false, NOW);
        int[] expected = new int[blocks];
        Arrays.fill(expected, (shiftY << 16) | (shiftX & 0xffff));
        assertArrayEquals(expected, rig.read(vectors));
        assertArrayEquals(
                new short[blocks], residuals.bytes().asSlice(0, 2L * blocks).toArray(JAVA_SHORT));
    }

    private static int between(int[] pixels, double x, double y) {
        int corner = ((int) y) * SIDE + (int) x;
        double top = pixels[corner] * (1 - x % 1) + pixels[corner + 1] * (x % 1);
        double bottom = pixels[corner + SIDE] * (1 - x % 1) + pixels[corner + SIDE + 1] * (x % 1);
        return (int) Math.round(top * (1 - y % 1) + bottom * (y % 1));
    }

    private ClImage image(int[] pixels) {
        ClImage image = rig.image(0, LUMA, plane(SIDE, SIDE));
        for (int i = 0; i < pixels.length; i++) {
            image.bytes().set(JAVA_BYTE, i, (byte) pixels[i]);
        }
        return image;
    }

    private ClAccelerator accelerator(int... descriptor) {
        return Accelerators.create(
                rig.context, CL_ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL, 16, MemorySegment.ofArray(descriptor));
    }
}
