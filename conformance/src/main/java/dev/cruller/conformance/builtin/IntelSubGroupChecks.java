package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Intel's block reads and writes, and the sub-group size that a kernel requires. */
final class IntelSubGroupChecks {
    private static final String REQUIRED_SIZE = "cl_intel_required_subgroup_size";
    private static final int MEMBERS = 8;

    /** The memory is so many rows of bytes, and a block starts at a column and a row of it. */
    private static final int PITCH = 64;

    private static final int ROWS = 32;
    private static final int COLUMN = 16;
    private static final int ROW = 1;

    /** Each shows what one function does, so that two faults cannot cancel. */
    private static final String BLOCKS = """
            kernel __attribute__((intel_reqd_sub_group_size(8))) void test(SOURCE, TARGET, global T *plain) {
                T fresh = plain[get_sub_group_local_id()];
                plain[get_sub_group_local_id()] = READ(AT(source));
                WRITE(AT(target), fresh);
            }
            """;

    /** The block functions of one suffix. */
    private record Blocks(String name, String extension, String suffix, String type, int size, int widest) {}

    private static final List<Blocks> BLOCK_FUNCTIONS = List.of(
            new Blocks("uint", "cl_intel_subgroups", "", "uint", 4, 8),
            new Blocks("uint-by-suffix", "cl_intel_subgroups_char", "_ui", "uint", 4, 8),
            new Blocks("ushort", "cl_intel_subgroups_short", "_us", "ushort", 2, 8),
            new Blocks("uchar", "cl_intel_subgroups_char", "_uc", "uchar", 1, 16));

    private IntelSubGroupChecks() {}

    static List<BuiltInCase> all() {
        List<BuiltInCase> checks = new ArrayList<>();
        checks.add(new BuiltInCase("required-size", IntelSubGroupChecks::requiredSize));
        for (Blocks blocks : BLOCK_FUNCTIONS) {
            checks.add(new BuiltInCase("buffer-blocks-of-" + blocks.name(), s -> everyWidth(s, blocks, false)));
            checks.add(ImageChecks.ifImages(
                    new BuiltInCase("image-blocks-of-" + blocks.name(), s -> everyWidth(s, blocks, true))));
        }
        return checks;
    }

    private static void requiredSize(Session s) {
        s.needs(REQUIRED_SIZE);
        long[] sizes = s.query("clGetDeviceInfo", s.device, Cl.DEVICE_SUB_GROUP_SIZES_INTEL)
                .toArray(JAVA_LONG);
        Expect.that(sizes.length > 0, "the device lists no size of sub-group");
        for (long size : sizes) {
            long kernel = s.kernel(
                    "kernel __attribute__((intel_reqd_sub_group_size(" + size + "))) void test(global int *out) {"
                            + " if (get_local_id(0) == 0) *out = get_max_sub_group_size(); }",
                    "");
            MemorySegment compiled = s.longs(0);
            s.call(
                    "clGetKernelSubGroupInfo",
                    kernel,
                    s.device,
                    Cl.KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL,
                    0,
                    null,
                    8,
                    compiled,
                    null);
            Expect.longs("the compiled size", compiled, size);
            s.number("clGetKernelWorkGroupInfo", kernel, s.device, Cl.KERNEL_SPILL_MEM_SIZE_INTEL);
            long out = s.buffer(0);
            s.bind(kernel, out);
            s.enqueue("clEnqueueNDRangeKernel", kernel, 1, null, new long[] {size}, new long[] {size});
            Expect.ints("the size that the kernel sees", s.read(out), (int) size);
        }
    }

    private static void everyWidth(Session s, Blocks blocks, boolean onImages) {
        s.needs(blocks.extension());
        s.needs(REQUIRED_SIZE);
        for (int width = 1; width <= blocks.widest(); width *= 2) {
            move(s, blocks, width, onImages);
        }
    }

    private static void move(Session s, Blocks blocks, int width, boolean onImages) {
        int size = blocks.size();
        MemorySegment source = s.noise(PITCH * ROWS, 1);
        MemorySegment target = s.noise(PITCH * ROWS, 2);
        MemorySegment plain = s.noise(MEMBERS * width * size, 3);
        long[] objects = {memory(s, source, onImages), memory(s, target, onImages), s.buffer(plain)};
        long kernel = s.kernel(macros(blocks, width, onImages) + BLOCKS, "");
        s.bind(kernel, objects);
        s.enqueue("clEnqueueNDRangeKernel", kernel, 1, null, new long[] {MEMBERS}, new long[] {MEMBERS});

        // A member's components lie a row apart in an image, and a sub-group apart in a buffer.
        int stride = onImages ? PITCH : MEMBERS * size;
        for (int member = 0; member < MEMBERS; member++) {
            for (int component = 0; component < width; component++) {
                int inBlock = ROW * PITCH + COLUMN + component * stride + member * size;
                int inPlain = (member * width + component) * size;
                MemorySegment.copy(plain, inPlain, target, inBlock, size);
                MemorySegment.copy(source, inBlock, plain, inPlain, size);
            }
        }
        MemorySegment written = onImages ? ImageChecks.pixels(s, objects[1], PITCH / 4, ROWS, 1) : s.read(objects[1]);
        Expect.equal(
                "the first wrong byte of a read of width " + width,
                s.read(objects[2]).mismatch(plain),
                -1);
        Expect.equal("the first wrong byte of a write of width " + width, written.mismatch(target), -1);
    }

    private static String macros(Blocks blocks, int width, boolean onImages) {
        String lanes = width == 1 ? "" : Integer.toString(width);
        String pointer = "global " + blocks.type() + " *";
        return String.join(
                        "\n#define ",
                        "",
                        "T " + blocks.type() + lanes,
                        "READ intel_sub_group_block_read" + blocks.suffix() + lanes,
                        "WRITE intel_sub_group_block_write" + blocks.suffix() + lanes,
                        "SOURCE " + (onImages ? "read_only image2d_t" : pointer) + " source",
                        "TARGET " + (onImages ? "write_only image2d_t" : pointer) + " target",
                        onImages
                                ? "AT(image) image, (int2) (" + COLUMN + ", " + ROW + ")"
                                : "AT(buffer) buffer + " + (ROW * PITCH + COLUMN) / blocks.size())
                + "\n";
    }

    private static long memory(Session s, MemorySegment contents, boolean isImage) {
        if (!isImage) {
            return s.buffer(contents);
        }
        MemorySegment descriptor = ImageChecks.descriptor(s, Cl.MEM_OBJECT_IMAGE2D, PITCH / 4, ROWS, 0, 0);
        return s.memory(
                "clCreateImage", Cl.MEM_COPY_HOST_PTR, new int[] {Cl.RGBA, Cl.UNSIGNED_INT8}, descriptor, contents);
    }
}
