package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.cruller.conformance.TextFiles;
import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The built-in functions on images. */
final class ImageKernelChecks {
    private ImageKernelChecks() {}

    static List<BuiltInCase> all() {
        return Stream.of(
                        new BuiltInCase("addressing", ImageKernelChecks::addressing),
                        new BuiltInCase("linear", ImageKernelChecks::linear),
                        new BuiltInCase("formats", ImageKernelChecks::formats),
                        new BuiltInCase("shapes", ImageKernelChecks::shapes),
                        new BuiltInCase("write", ImageKernelChecks::write),
                        new BuiltInCase("read-write", ImageKernelChecks::readWrite))
                .map(ImageChecks::ifImages)
                .toList();
    }

    private static long kernel(Session s, String name, String options) {
        long program = s.build(
                s.program(TextFiles.resource(ImageKernelChecks.class, "library/image.cl")),
                "-D " + name + " " + options);
        return s.kernel(program);
    }

    /** An image whose pixel number i holds (i + 1, 0, 0, 1). */
    private static long ramp(Session s, int type, int width, int height, int depth, int layers) {
        float[] texels = new float[4 * width * Math.max(height, 1) * Math.max(depth + layers, 1)];
        for (int i = 0; i < texels.length / 4; i++) {
            texels[4 * i] = i + 1f;
            texels[4 * i + 3] = 1;
        }
        MemorySegment descriptor = ImageChecks.descriptor(s, type, width, height, depth, layers);
        return s.memory(
                "clCreateImage", Cl.MEM_COPY_HOST_PTR, new int[] {Cl.RGBA, Cl.FLOAT}, descriptor, s.floats(texels));
    }

    private static long pixel(Session s, int order, int type, MemorySegment contents) {
        return s.memory(
                "clCreateImage",
                Cl.MEM_COPY_HOST_PTR,
                new int[] {order, type},
                ImageChecks.descriptor(s, Cl.MEM_OBJECT_IMAGE2D, 1, 1, 0, 0),
                contents);
    }

    private static MemorySegment bytes(Session s, int... values) {
        MemorySegment bytes = s.allocate(values.length);
        IntStream.range(0, values.length).forEach(i -> bytes.set(JAVA_BYTE, i, (byte) values[i]));
        return bytes;
    }

    private static void expectFloats(Session s, String name, long[] inputs, double tolerance, double... expected) {
        long kernel = kernel(s, name, "");
        long out = s.buffer(new int[expected.length]);
        s.bind(
                kernel,
                LongStream.concat(LongStream.of(out), LongStream.of(inputs)).toArray());
        s.launch(kernel, 1);
        Expect.near("what the kernel read", s.read(out), tolerance, expected);
    }

    private static void addressing(Session s) {
        long repeat = s.own(
                "clReleaseSampler", s.call("clCreateSampler", s.context(), true, Cl.ADDRESS_REPEAT, Cl.FILTER_NEAREST));
        expectFloats(
                s,
                "ADDRESSING",
                new long[] {
                    ramp(s, Cl.MEM_OBJECT_IMAGE2D, 4, 2, 0, 0), ramp(s, Cl.MEM_OBJECT_IMAGE2D, 4, 2, 0, 0), repeat
                },
                0,
                7,
                7,
                1,
                8,
                0,
                0,
                2,
                4,
                3,
                1);
    }

    private static void linear(Session s) {
        long[] images = {ramp(s, Cl.MEM_OBJECT_IMAGE2D, 2, 2, 0, 0), ramp(s, Cl.MEM_OBJECT_IMAGE3D, 2, 2, 2, 0)};
        // The specification leaves the precision of filtering open.
        expectFloats(s, "LINEAR", images, 0.02, 1, 1.25, 2.5, 4, 0.5, 4.5);
    }

    private static void formats(Session s) {
        long[] images = {
            pixel(s, Cl.RGBA, Cl.UNORM_INT8, bytes(s, 0, 51, 102, 255)),
            pixel(s, Cl.BGRA, Cl.UNORM_INT8, bytes(s, 0, 51, 102, 255)),
            pixel(s, Cl.RGBA, Cl.SIGNED_INT8, bytes(s, -128, -1, 0, 127)),
            pixel(s, Cl.RGBA, Cl.UNSIGNED_INT32, s.ints(1, 70_000, 3, 4)),
            pixel(s, Cl.RGBA, Cl.HALF_FLOAT, s.ints(0x3C003C00, 0xC100C100))
        };
        expectFloats(
                s, "FORMATS", images, 1e-6, 0, 0.2, 0.4, 1, 0.4, 0.2, 0, 1, -128, -1, 0, 127, 1, 70_000, 3, 4, 1, 1,
                -2.5, -2.5, 1, 1);
    }

    private static void shapes(Session s) {
        long[] images = {
            ramp(s, Cl.MEM_OBJECT_IMAGE1D, 5, 0, 0, 0),
            ramp(s, Cl.MEM_OBJECT_IMAGE1D_ARRAY, 2, 0, 0, 3),
            ramp(s, Cl.MEM_OBJECT_IMAGE2D_ARRAY, 2, 3, 0, 4),
            ramp(s, Cl.MEM_OBJECT_IMAGE3D, 4, 3, 2, 0)
        };
        expectFloats(s, "SHAPES", images, 0, 4, 6, 18, 20, 20, 5, 3, 4, 3, 4, 3, 2, 0);
    }

    private static void write(Session s) {
        long normalised = pixel(s, Cl.RGBA, Cl.UNORM_INT8, s.ints(0));
        long signed = pixel(s, Cl.RGBA, Cl.SIGNED_INT8, s.ints(0));
        long unsigned = pixel(s, Cl.RGBA, Cl.UNSIGNED_INT8, s.ints(0));
        long kernel = kernel(s, "WRITE", "");
        s.bind(kernel, normalised, signed, unsigned);
        s.launch(kernel, 1);
        Expect.ints(
                "the normalised pixel",
                ImageChecks.pixels(s, normalised, 1, 1, 1),
                bytes(s, 0, 51, 255, 255).get(JAVA_INT, 0));
        Expect.ints(
                "the signed pixel",
                ImageChecks.pixels(s, signed, 1, 1, 1),
                bytes(s, -128, -5, 5, 127).get(JAVA_INT, 0));
        Expect.ints(
                "the unsigned pixel",
                ImageChecks.pixels(s, unsigned, 1, 1, 1),
                bytes(s, 0, 5, 255, 255).get(JAVA_INT, 0));
    }

    private static void readWrite(Session s) {
        s.needs("__opencl_c_read_write_images");
        long image = ramp(s, Cl.MEM_OBJECT_IMAGE2D, 2, 1, 0, 0);
        long kernel = kernel(s, "READ_WRITE", "-cl-std=CL3.0");
        s.bind(kernel, image);
        s.launch(kernel, 2);
        Expect.near("the image", ImageChecks.pixels(s, image, 2, 1, 1), 0, 3, 0, 0, 3, 6, 0, 0, 3);
    }
}
