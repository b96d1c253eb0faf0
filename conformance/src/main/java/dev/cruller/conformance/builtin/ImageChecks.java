package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.CallsByName;
import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Images and samplers, from the host's side. The pixels are four bytes, so each is one int here. */
final class ImageChecks {
    private static final long[] ORIGIN = {0, 0, 0};

    private ImageChecks() {}

    static List<BuiltInCase> all() {
        return Stream.of(
                        new BuiltInCase("formats", ImageChecks::formats),
                        new BuiltInCase("types", ImageChecks::types),
                        new BuiltInCase("other-constructors", ImageChecks::otherConstructors),
                        new BuiltInCase("errors", ImageChecks::errors),
                        new BuiltInCase("read-write", ImageChecks::readWrite),
                        new BuiltInCase("copy", ImageChecks::copy),
                        new BuiltInCase("fill", ImageChecks::fill),
                        new BuiltInCase("map", ImageChecks::map),
                        new BuiltInCase("sampler", ImageChecks::sampler),
                        new BuiltInCase("sampler-properties", ImageChecks::samplerProperties))
                .map(ImageChecks::ifImages)
                .toList();
    }

    static BuiltInCase ifImages(BuiltInCase check) {
        return new BuiltInCase(check.name(), s -> {
            s.needs(s.deviceInfo(Cl.DEVICE_IMAGE_SUPPORT) != 0, "images");
            check.body().accept(s);
        });
    }

    /** A {@code cl_image_desc}. */
    static MemorySegment descriptor(Session s, int type, long width, long height, long depth, long layers) {
        MemorySegment descriptor = s.longs(0, width, height, depth, layers, 0, 0, 0, 0);
        descriptor.set(JAVA_INT, 0, type);
        return descriptor;
    }

    private static int[] bytesFormat() {
        return new int[] {Cl.RGBA, Cl.UNSIGNED_INT8};
    }

    private static long image2d(Session s, int width, int... pixels) {
        MemorySegment descriptor = descriptor(s, Cl.MEM_OBJECT_IMAGE2D, width, pixels.length / width, 0, 0);
        return s.memory("clCreateImage", Cl.MEM_COPY_HOST_PTR, bytesFormat(), descriptor, pixels);
    }

    static MemorySegment pixels(Session s, long image, long... region) {
        long bytes = s.number("clGetImageInfo", image, Cl.IMAGE_ELEMENT_SIZE);
        MemorySegment pixels = s.allocate(bytes * region[0] * region[1] * region[2]);
        s.enqueue("clEnqueueReadImage", image, true, ORIGIN, region, 0, 0, pixels);
        return pixels;
    }

    private static void formats(Session s) {
        MemorySegment count = s.ints(0);
        s.call("clGetSupportedImageFormats", s.context(), Cl.MEM_READ_ONLY, Cl.MEM_OBJECT_IMAGE2D, 0, null, count);
        MemorySegment formats = s.allocate(8L * count.get(JAVA_INT, 0));
        s.call(
                "clGetSupportedImageFormats",
                s.context(),
                Cl.MEM_READ_ONLY,
                Cl.MEM_OBJECT_IMAGE2D,
                count.get(JAVA_INT, 0),
                formats,
                null);
        int[] required = {
            Cl.UNORM_INT8, Cl.UNORM_INT16, Cl.SIGNED_INT8, Cl.SIGNED_INT16, Cl.SIGNED_INT32,
            Cl.UNSIGNED_INT8, Cl.UNSIGNED_INT16, Cl.UNSIGNED_INT32, Cl.HALF_FLOAT, Cl.FLOAT
        };
        for (int type : required) {
            MemorySegment wanted = s.ints(Cl.RGBA, type);
            Expect.that(
                    formats.elements(JAVA_LONG).anyMatch(format -> format.mismatch(wanted) < 0),
                    "the required format CL_RGBA with channel type 0x" + Integer.toHexString(type) + " is missing");
        }
    }

    private static void types(Session s) {
        type(s, Cl.MEM_OBJECT_IMAGE1D, 0, 0, 0, new long[] {3, 1, 1});
        type(s, Cl.MEM_OBJECT_IMAGE1D_ARRAY, 0, 0, 2, new long[] {3, 2, 1});
        type(s, Cl.MEM_OBJECT_IMAGE2D, 2, 0, 0, new long[] {3, 2, 1});
        type(s, Cl.MEM_OBJECT_IMAGE2D_ARRAY, 2, 0, 4, new long[] {3, 2, 4});
        type(s, Cl.MEM_OBJECT_IMAGE3D, 2, 4, 0, new long[] {3, 2, 4});
        MemorySegment overBuffer = descriptor(s, Cl.MEM_OBJECT_IMAGE1D_BUFFER, 3, 0, 0, 0);
        overBuffer.setAtIndex(JAVA_LONG, 8, s.buffer(4, 5, 6));
        Expect.ints(
                "an image of a buffer",
                pixels(s, s.memory("clCreateImage", 0, bytesFormat(), overBuffer, null), 3, 1, 1),
                4,
                5,
                6);
    }

    private static void type(Session s, int type, int height, int depth, int layers, long[] region) {
        int[] contents = IntStream.rangeClosed(1, (int) (region[0] * region[1] * region[2]))
                .toArray();
        long image = s.memory(
                "clCreateImage",
                Cl.MEM_COPY_HOST_PTR,
                bytesFormat(),
                descriptor(s, type, 3, height, depth, layers),
                contents);
        Expect.equal("CL_MEM_TYPE", s.number("clGetMemObjectInfo", image, Cl.MEM_TYPE), type);
        Expect.ints("CL_IMAGE_FORMAT", s.query("clGetImageInfo", image, Cl.IMAGE_FORMAT), bytesFormat());
        Expect.equal("CL_IMAGE_WIDTH", s.number("clGetImageInfo", image, Cl.IMAGE_WIDTH), 3);
        Expect.equal("CL_IMAGE_HEIGHT", s.number("clGetImageInfo", image, Cl.IMAGE_HEIGHT), height);
        Expect.equal("CL_IMAGE_DEPTH", s.number("clGetImageInfo", image, Cl.IMAGE_DEPTH), depth);
        Expect.equal("CL_IMAGE_ARRAY_SIZE", s.number("clGetImageInfo", image, Cl.IMAGE_ARRAY_SIZE), layers);
        Expect.ints("the pixels", pixels(s, image, region), contents);
    }

    private static void otherConstructors(Session s) {
        long flat =
                s.memory("clCreateImage2D", Cl.MEM_COPY_HOST_PTR, bytesFormat(), 2, 2, 12, s.ints(1, 2, 0, 3, 4, 0));
        Expect.ints("a 2-D image with a row pitch", pixels(s, flat, 2, 2, 1), 1, 2, 3, 4);
        long solid = s.memory(
                "clCreateImage3D", Cl.MEM_COPY_HOST_PTR, bytesFormat(), 2, 1, 2, 8, 16, s.ints(1, 2, 0, 0, 3, 4, 0, 0));
        Expect.ints("a 3-D image with a slice pitch", pixels(s, solid, 2, 1, 2), 1, 2, 3, 4);
        if (s.has("3.0")) {
            MemorySegment descriptor = descriptor(s, Cl.MEM_OBJECT_IMAGE2D, 2, 1, 0, 0);
            long image = s.memory(
                    "clCreateImageWithProperties", null, Cl.MEM_COPY_HOST_PTR, bytesFormat(), descriptor, s.ints(8, 9));
            Expect.ints("an image with no properties", pixels(s, image, 2, 1, 1), 8, 9);
        }
    }

    private static void errors(Session s) {
        MemorySegment square = descriptor(s, Cl.MEM_OBJECT_IMAGE2D, 2, 2, 0, 0);
        s.refuses(Cl.INVALID_IMAGE_FORMAT_DESCRIPTOR, "clCreateImage", s.context(), 0, null, square, null);
        s.refuses(Cl.INVALID_IMAGE_DESCRIPTOR, "clCreateImage", s.context(), 0, bytesFormat(), null, null);
        MemorySegment wide =
                descriptor(s, Cl.MEM_OBJECT_IMAGE2D, s.deviceInfo(Cl.DEVICE_IMAGE2D_MAX_WIDTH) + 1, 1, 0, 0);
        s.refuses(Cl.INVALID_IMAGE_SIZE, "clCreateImage", s.context(), 0, bytesFormat(), wide, null);
        long image = image2d(s, 2, 1, 2, 3, 4);
        s.refusesToEnqueue(
                Cl.INVALID_VALUE,
                "clEnqueueReadImage",
                image,
                true,
                new long[] {1, 0, 0},
                new long[] {2, 1, 1},
                0,
                0,
                s.allocate(64));
        long other = s.memory("clCreateImage", 0, new int[] {Cl.RGBA, Cl.FLOAT}, square, null);
        s.refusesToEnqueue(
                Cl.IMAGE_FORMAT_MISMATCH, "clEnqueueCopyImage", image, other, ORIGIN, ORIGIN, new long[] {1, 1, 1});
    }

    private static void readWrite(Session s) {
        long image = image2d(s, 3, 1, 2, 3, 4, 5, 6, 7, 8, 9);
        s.enqueue(
                "clEnqueueWriteImage",
                image,
                true,
                new long[] {1, 1, 0},
                new long[] {2, 2, 1},
                12,
                0,
                s.ints(-50, -60, 0, -80, -90, 0));
        MemorySegment part = s.ints(0, 0, 0, 0, 0, 0);
        s.enqueue("clEnqueueReadImage", image, true, new long[] {0, 1, 0}, new long[] {2, 2, 1}, 12, 0, part);
        Expect.ints("the part read", part, 4, -50, 0, 7, -80, 0);
    }

    private static void copy(Session s) {
        long target = image2d(s, 3, new int[6]);
        s.enqueue(
                "clEnqueueCopyImage",
                image2d(s, 2, 1, -2, 3, -4),
                target,
                new long[] {1, 0, 0},
                new long[] {2, 0, 0},
                new long[] {1, 2, 1});
        s.enqueue("clEnqueueCopyBufferToImage", s.buffer(0, -7, -8), target, 4, ORIGIN, new long[] {1, 2, 1});
        long buffer = s.buffer(new int[7]);
        s.enqueue("clEnqueueCopyImageToBuffer", target, buffer, ORIGIN, new long[] {3, 2, 1}, 4);
        Expect.ints("the copy", s.read(buffer), 0, -7, 0, -2, -8, 0, -4);
    }

    private static void fill(Session s) {
        long image = image2d(s, 3, new int[6]);
        s.enqueue("clEnqueueFillImage", image, s.ints(1, 2, 2, 1), new long[] {1, 1, 0}, new long[] {2, 1, 1});
        Expect.ints("the image", pixels(s, image, 3, 2, 1), 0, 0, 0, 0, 0x01020201, 0x01020201);
        long normalised = s.memory(
                "clCreateImage",
                0,
                new int[] {Cl.RGBA, Cl.UNORM_INT8},
                descriptor(s, Cl.MEM_OBJECT_IMAGE2D, 1, 1, 0, 0),
                null);
        s.enqueue("clEnqueueFillImage", normalised, s.floats(2, 0.2f, 0.2f, 1), ORIGIN, new long[] {1, 1, 1});
        Expect.ints("the normalised pixel", pixels(s, normalised, 1, 1, 1), 0xFF3333FF);
    }

    private static void map(Session s) {
        long image = image2d(s, 3, 1, 2, 3, 4, 5, 6);
        MemorySegment pitch = s.longs(0);
        long address = s.enqueue(
                "clEnqueueMapImage",
                image,
                true,
                Cl.MAP_READ | Cl.MAP_WRITE,
                new long[] {1, 0, 0},
                new long[] {2, 2, 1},
                pitch,
                null);
        MemorySegment secondRow = CallsByName.at(address + pitch.get(JAVA_LONG, 0), 8);
        Expect.ints("the second mapped row", secondRow, 5, 6);
        secondRow.set(JAVA_INT, 0, 55);
        s.enqueue("clEnqueueUnmapMemObject", image, address);
        Expect.ints("the image", pixels(s, image, 3, 2, 1), 1, 2, 3, 4, 55, 6);
    }

    private static void sampler(Session s) {
        long sampler = s.own(
                "clReleaseSampler", s.call("clCreateSampler", s.context(), true, Cl.ADDRESS_REPEAT, Cl.FILTER_LINEAR));
        expectSampler(s, sampler, 1, Cl.ADDRESS_REPEAT, Cl.FILTER_LINEAR);
        ContextChecks.countsReferences(s, "Sampler", "clGetSamplerInfo", Cl.SAMPLER_REFERENCE_COUNT, sampler);
        s.refuses(Cl.INVALID_VALUE, "clCreateSampler", s.context(), true, 0x7777, Cl.FILTER_LINEAR);
    }

    private static void samplerProperties(Session s) {
        long[] properties = {Cl.SAMPLER_NORMALIZED_COORDS, 0, 0};
        long sampler = s.own("clReleaseSampler", s.call("clCreateSamplerWithProperties", s.context(), properties));
        expectSampler(s, sampler, 0, Cl.ADDRESS_CLAMP, Cl.FILTER_NEAREST);
    }

    private static void expectSampler(Session s, long sampler, int normalised, int addressing, int filter) {
        Expect.equal(
                "CL_SAMPLER_NORMALIZED_COORDS",
                s.number("clGetSamplerInfo", sampler, Cl.SAMPLER_NORMALIZED_COORDS),
                normalised);
        Expect.equal(
                "CL_SAMPLER_ADDRESSING_MODE",
                s.number("clGetSamplerInfo", sampler, Cl.SAMPLER_ADDRESSING_MODE),
                addressing);
        Expect.equal("CL_SAMPLER_FILTER_MODE", s.number("clGetSamplerInfo", sampler, Cl.SAMPLER_FILTER_MODE), filter);
    }
}
