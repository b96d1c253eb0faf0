package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;

/** Intel's extensions for video: planar images, accelerators and motion estimation. */
final class VideoChecks {
    private static final String MOTION_ESTIMATION = "cl_intel_motion_estimation";
    private static final int[] LUMA = {Cl.R, Cl.UNORM_INT8};
    private static final long[] ORIGIN = {0, 0, 0};

    private static final String READ_PLANES = """
            kernel void test(read_only image2d_t luma, read_only image2d_t chroma, global int *out) {
                out[0] = round(255 * read_imagef(luma, (int2) (5, 2)).x);
                vstore2(convert_int2_rte(255 * read_imagef(chroma, (int2) (3, 1)).xy), 0, out + 1);
                vstore2(get_image_dim(chroma), 0, out + 3);
            }
            """;

    private VideoChecks() {}

    static List<BuiltInCase> all() {
        return Stream.of(
                        new BuiltInCase("planar-images", VideoChecks::planarImages),
                        new BuiltInCase("accelerators", VideoChecks::accelerators),
                        new BuiltInCase("motion-estimation", VideoChecks::motionEstimation))
                .map(ImageChecks::ifImages)
                .toList();
    }

    private static void planarImages(Session s) {
        s.needs("cl_intel_planar_yuv");
        Expect.atLeast("the greatest width", s.deviceInfo(Cl.DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL), 8);
        Expect.atLeast("the greatest height", s.deviceInfo(Cl.DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL), 4);
        int[] format = {Cl.NV12_INTEL, Cl.UNORM_INT8};
        long flags = Cl.MEM_READ_ONLY | Cl.MEM_HOST_NO_ACCESS | Cl.MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL;
        s.refuses(Cl.INVALID_IMAGE_SIZE, "clCreateImage", s.context(), flags, format, shape(s, 6, 4), null);
        long planar = s.memory("clCreateImage", flags, format, shape(s, 8, 4), null);
        long luma = plane(s, planar, 0, LUMA);
        long chroma = plane(s, planar, 1, new int[] {Cl.RG, Cl.UNORM_INT8});
        MemorySegment lumas = s.noise(32, 1);
        MemorySegment chromas = s.noise(16, 2);
        s.enqueue("clEnqueueWriteImage", luma, true, ORIGIN, new long[] {8, 4, 1}, 0, 0, lumas);
        s.enqueue("clEnqueueWriteImage", chroma, true, ORIGIN, new long[] {4, 2, 1}, 0, 0, chromas);
        long kernel = s.kernel(READ_PLANES, "");
        long out = s.buffer(new int[5]);
        s.bind(kernel, luma, chroma, out);
        s.launch(kernel, 1);
        Expect.ints(
                "what the kernel read", s.read(out), byteAt(lumas, 21), byteAt(chromas, 14), byteAt(chromas, 15), 4, 2);
    }

    private static int byteAt(MemorySegment bytes, int index) {
        return Byte.toUnsignedInt(bytes.get(JAVA_BYTE, index));
    }

    private static MemorySegment shape(Session s, int width, int height) {
        return ImageChecks.descriptor(s, Cl.MEM_OBJECT_IMAGE2D, width, height, 0, 0);
    }

    private static long plane(Session s, long planar, int index, int[] format) {
        MemorySegment descriptor = ImageChecks.descriptor(s, Cl.MEM_OBJECT_IMAGE2D, 0, 0, index, 0);
        descriptor.set(JAVA_LONG, descriptor.byteSize() - Long.BYTES, planar);
        return s.memory("clCreateImage", Cl.MEM_READ_WRITE, format, descriptor, null);
    }

    /** Whole pixels, with no adjustment. */
    private static int[] search() {
        return new int[] {Cl.ME_MB_TYPE_8x8_INTEL, 0, 0, Cl.ME_SEARCH_PATH_RADIUS_4_4_INTEL};
    }

    private static long accelerator(Session s) {
        s.needs(MOTION_ESTIMATION);
        return s.own(
                "clReleaseAcceleratorINTEL",
                s.call(
                        "clCreateAcceleratorINTEL",
                        s.context(),
                        Cl.ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL,
                        16,
                        search()));
    }

    private static void accelerators(Session s) {
        long accelerator = accelerator(s);
        String info = "clGetAcceleratorInfoINTEL";
        Expect.ints("the descriptor", s.query(info, accelerator, Cl.ACCELERATOR_DESCRIPTOR_INTEL), search());
        Expect.equal("the context", s.number(info, accelerator, Cl.ACCELERATOR_CONTEXT_INTEL), s.context());
        int type = Cl.ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL;
        Expect.equal("the type", s.number(info, accelerator, Cl.ACCELERATOR_TYPE_INTEL), type);
        s.call("clRetainAcceleratorINTEL", s.own("clReleaseAcceleratorINTEL", accelerator));
        Expect.equal("the references", s.number(info, accelerator, Cl.ACCELERATOR_REFERENCE_COUNT_INTEL), 2);
        s.refuses(Cl.INVALID_ACCELERATOR_TYPE_INTEL, "clCreateAcceleratorINTEL", s.context(), 77, 16, search());
        s.refuses(
                Cl.INVALID_ACCELERATOR_DESCRIPTOR_INTEL, "clCreateAcceleratorINTEL", s.context(), type, 16, new int[] {
                    77, 0, 0, 0
                });
    }

    /** The source is the reference, moved by a known step. Noise matches nowhere else. */
    private static void motionEstimation(Session s) {
        long accelerator = accelerator(s);
        int side = 48;
        MemorySegment reference = s.noise(side * (side + 2), 1);
        MemorySegment source = reference.asSlice(2L * side - 3);
        String name = "block_motion_estimate_intel";
        long program = s.own(
                "clReleaseProgram",
                s.call("clCreateProgramWithBuiltInKernels", s.context(), 1, new long[] {s.device}, name));
        long kernel = s.own("clReleaseKernel", s.call("clCreateKernel", program, name));
        int blocks = side / 8 * (side / 8);
        long vectors = s.buffer(new int[blocks]);
        long residuals = s.buffer(s.noise(2 * blocks, 2));
        long[] images = Stream.of(source, reference)
                .mapToLong(pixels -> s.memory(
                        "clCreateImage", Cl.MEM_READ_ONLY | Cl.MEM_COPY_HOST_PTR, LUMA, shape(s, side, side), pixels))
                .toArray();
        s.bind(kernel, accelerator, images[0], images[1], 0, vectors, residuals);
        s.launch(kernel, side, side);
        // The four blocks of the macroblock in the middle, whose search meets no edge. Vectors count quarter pixels.
        for (int block = 16; block < 20; block++) {
            Expect.equal("x of vector " + block, s.read(vectors).getAtIndex(JAVA_SHORT, 2L * block), -12);
            Expect.equal("y of vector " + block, s.read(vectors).getAtIndex(JAVA_SHORT, 2L * block + 1), 8);
            Expect.equal("residual " + block, s.read(residuals).getAtIndex(JAVA_SHORT, block), 0);
        }
    }
}
