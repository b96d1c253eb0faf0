package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ImageTest extends ApiFixture {
    private static final ImageFormat GREY = new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.FLOAT);

    @Test
    void aKernelSamplesAnImage() {
        Image image = context.image(GREY, ImageShape.of(2, 1));
        image.write(ElementType.FLOAT, new float[] {10, 20});
        Sampler linear =
                context.sampler(Sampler.Coordinates.NORMALIZED, Sampler.Addressing.REPEAT, Sampler.Filter.LINEAR);
        float[] out = new float[1];
        kernel(
                        "kernel void k(image2d_t i, sampler_t s, global float *out) { *out = read_imagef(i, s, (float2)(1.5f, 0.5f)).x; }")
                .run(Range.of(1), image, linear, out);
        assertEquals(15f, out[0]);
    }

    @Test
    void aKernelWritesAnImage() {
        Image image = context.image(ImageFormat.RGBA8, ImageShape.of(2, 1));
        kernel(
                        "kernel void k(write_only image2d_t i) { int x = get_global_id(0); write_imagef(i, (int2)(x, 0), (float4)(x, 0, 0.2f, 1)); }")
                .run(Range.of(2, 1), image);
        assertArrayEquals(new byte[] {0, 0, 51, -1, -1, 0, 51, -1}, image.read(ElementType.BYTE));
        assertRefused("CL_INVALID_VALUE", "type float", () -> image.read(ElementType.FLOAT));
    }

    static Stream<ImageShape> shapesOfEightPixels() {
        return Stream.of(
                ImageShape.of(8),
                ImageShape.of(4).withLayers(2),
                ImageShape.of(4, 2),
                ImageShape.of(2, 2).withLayers(2),
                ImageShape.of(2, 2, 2));
    }

    @ParameterizedTest
    @MethodSource("shapesOfEightPixels")
    void everyShapeIsCopiedToAndFromBuffers(ImageShape shape) {
        assertTrue(context.imageFormats(shape).contains(GREY));
        float[] pixels = {1, 2, 3, 4, 5, 6, 7, 8};
        Image first = context.image(GREY, shape);
        Image second = context.image(GREY, shape);
        Buffer<float[]> result = context.allocate(ElementType.FLOAT, 8);
        context.queue().copy(context.buffer(pixels), first);
        context.queue().copy(first, second);
        context.queue().copy(second, result);
        assertArrayEquals(pixels, result.read());
    }

    @Test
    void regionsLimitFillsAndMappings() {
        Image image =
                context.image(new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.SIGNED_INT32), ImageShape.of(3, 2));
        image.fill(-1, 0, 0, 0);
        Image corner = image.region(Region.of(1, 0, 2, 2));
        corner.region(Region.of(1, 1, 1, 1)).fill(9, 0, 0, 0);
        assertArrayEquals(new int[] {-1, -1, -1, -1, -1, 9}, image.read(ElementType.INT));
        try (Mapping mapping = corner.map(Mapping.Mode.READ)) {
            assertEquals(9, mapping.segment().get(ValueLayout.JAVA_INT, mapping.rowBytes() + Integer.BYTES));
        }
        assertRefused(
                "CL_INVALID_ARG_VALUE",
                "whole image",
                () -> kernel("kernel void k(image2d_t i) {}").run(Range.of(1), corner));
    }

    @Test
    void imagesShareMemoryWithBuffersAndImages() {
        Buffer<float[]> buffer = context.buffer(new float[512]);
        buffer.asImage(GREY, ImageShape.of(256, 2))
                .region(Region.of(0, 1, 1, 1))
                .fill(3, 0, 0, 0);
        float[] out = new float[1];
        kernel("kernel void k(image1d_buffer_t i, global float *out) { *out = read_imagef(i, 256).x; }")
                .run(Range.of(1), buffer.asImage(GREY, ImageShape.of(512)), out);
        assertEquals(3f, out[0]);

        Image linear = context.image(ImageFormat.RGBA8, ImageShape.of(1, 1));
        linear.write(ElementType.BYTE, new byte[] {1, 2, 3, 4});
        assertArrayEquals(
                new byte[] {1, 2, 3, 4}, linear.as(ImageFormat.Order.SRGBA).read(ElementType.BYTE));
    }

    @Test
    void aPlanarImageIsReachedThroughItsPlanes() {
        Image frame = context.image(
                new ImageFormat(ImageFormat.Order.NV12, ImageFormat.Type.UNORM_INT8), ImageShape.of(4, 4));
        frame.plane(0).fill(1, 0, 0, 0);
        frame.plane(1).fill(0, 0.2, 0, 0);
        assertArrayEquals(
                new byte[] {0, 51, 0, 51, 0, 51, 0, 51},
                frame.plane(1, Access.HOST_READ_ONLY).read(ElementType.BYTE));
        assertEquals(-1, frame.plane(0, Access.HOST_READ_ONLY).read(ElementType.BYTE)[15]);
    }

    @Test
    void estimatesMotionWithTheBuiltInKernel() {
        ImageFormat luminance = new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.UNORM_INT8);
        byte[] noise = new byte[48 * 48 + 1];
        new Random(1).nextBytes(noise);
        Image source = context.image(luminance, ImageShape.of(48, 48));
        Image reference = context.image(luminance, ImageShape.of(48, 48));
        source.write(ElementType.BYTE, Arrays.copyOfRange(noise, 1, noise.length));
        reference.write(ElementType.BYTE, Arrays.copyOf(noise, noise.length - 1));
        MotionEstimator estimator = context.motionEstimator(
                MotionEstimator.Block.PIXELS_16,
                MotionEstimator.Radius.PIXELS_2,
                MotionEstimator.Precision.PIXEL,
                MotionEstimator.Cost.DIFFERENCES);
        short[] vectors = new short[2 * 9];
        context.builtIn("block_motion_estimate_intel")
                .run(Range.of(48, 48), estimator, source, reference, null, vectors, null);
        // The middle block has moved by one pixel, and vectors count quarters of a pixel.
        assertArrayEquals(new short[] {4, 0}, Arrays.copyOfRange(vectors, 8, 10));
    }
}
