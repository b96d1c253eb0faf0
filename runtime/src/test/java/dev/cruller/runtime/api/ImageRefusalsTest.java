package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_ADDRESS_NONE;
import static dev.cruller.runtime.Cl.CL_BGRA;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE2D_MAX_WIDTH;
import static dev.cruller.runtime.Cl.CL_FILTER_NEAREST;
import static dev.cruller.runtime.Cl.CL_FLOAT;
import static dev.cruller.runtime.Cl.CL_IMAGE_FORMAT_MISMATCH;
import static dev.cruller.runtime.Cl.CL_IMAGE_FORMAT_NOT_SUPPORTED;
import static dev.cruller.runtime.Cl.CL_IMAGE_WIDTH;
import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PROPERTY;
import static dev.cruller.runtime.Cl.CL_INVALID_SAMPLER;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_OVERLAP;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_ALLOCATION_FAILURE;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_ARRAY;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D_ARRAY;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE3D;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_RGB;
import static dev.cruller.runtime.Cl.CL_RGBA;
import static dev.cruller.runtime.Cl.CL_SAMPLER_CONTEXT;
import static dev.cruller.runtime.Cl.CL_SAMPLER_LOD_MIN;
import static dev.cruller.runtime.Cl.CL_SAMPLER_NORMALIZED_COORDS;
import static dev.cruller.runtime.Cl.CL_SNORM_INT8;
import static dev.cruller.runtime.Cl.CL_TRUE;
import static dev.cruller.runtime.Cl.CL_UNORM_INT8;
import static dev.cruller.runtime.Cl.CL_UNORM_SHORT_565;
import static dev.cruller.runtime.Cl.CL_sRGB;
import static dev.cruller.runtime.api.Rig.NOW;
import static dev.cruller.runtime.api.Rig.NULL;
import static dev.cruller.runtime.api.Rig.RGBA8;
import static dev.cruller.runtime.api.Rig.at;
import static dev.cruller.runtime.api.Rig.description;
import static dev.cruller.runtime.api.Rig.list;
import static dev.cruller.runtime.api.Rig.number;
import static dev.cruller.runtime.api.Rig.plane;
import static dev.cruller.runtime.api.Rig.released;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClSampler;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.util.List;

/** The errors of the calls about images and samplers. */
final class ImageRefusalsTest extends RefusalTable {
    private static final Extent ZERO = Extent.ZERO;
    private static final Extent ONE = Extent.ONE;

    private final ClImage image = watch(rig.image(0, RGBA8, plane(8, 8)));
    private final ClImage second = watch(rig.image(0, RGBA8, plane(8, 8)));
    private final ClImage hostReads = watch(rig.image(CL_MEM_HOST_READ_ONLY | CL_MEM_READ_ONLY, RGBA8, plane(8, 8)));
    private final ClImage hostWrites = watch(rig.image(CL_MEM_HOST_WRITE_ONLY, RGBA8, plane(8, 8)));
    private final ClBuffer buffer = watch(rig.buffer(0, 256));
    private final ClImage gone = released(rig.image(0, RGBA8, plane(8, 8)));

    @Override
    void describe() {
        creation();
        views();
        everyCommand();
        regions();
        samplers();
    }

    private void creation() {
        row(
                "image in a released context",
                CL_INVALID_CONTEXT,
                () -> Images.create(goneContext, list(), 0, RGBA8, plane(1, 1), NULL));
        row(
                "image property",
                CL_INVALID_PROPERTY,
                () -> Images.create(context, list(1, 1, 0), 0, RGBA8, plane(1, 1), NULL));
        row(
                "image with two accesses",
                CL_INVALID_VALUE,
                () -> rig.image(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, RGBA8, plane(1, 1)));
        row(
                "image with nothing to copy",
                CL_INVALID_HOST_PTR,
                () -> rig.image(CL_MEM_COPY_HOST_PTR, RGBA8, plane(1, 1)));
        row(
                "image with a pointer for nothing",
                CL_INVALID_HOST_PTR,
                () -> Images.create(context, list(), 0, RGBA8, plane(1, 1), host));
        format(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, 0, CL_FLOAT);
        format(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_R, 0);
        format(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_RGB, CL_UNORM_INT8);
        format(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_RGBA, CL_UNORM_SHORT_565);
        format(CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_sRGB, CL_UNORM_INT8);
        shape("of no type", CL_INVALID_IMAGE_DESCRIPTOR, description(CL_MEM_OBJECT_BUFFER, 1, 1, 1, null));
        shape(
                "with mip levels",
                CL_INVALID_IMAGE_DESCRIPTOR,
                new ImageDescription(CL_MEM_OBJECT_IMAGE2D, 4, 4, 0, 0, 0, 0, 2, 0, null));
        shape(
                "with samples",
                CL_INVALID_IMAGE_DESCRIPTOR,
                new ImageDescription(CL_MEM_OBJECT_IMAGE2D, 4, 4, 0, 0, 0, 0, 0, 2, null));
        shape("with a pitch and no pointer", CL_INVALID_IMAGE_DESCRIPTOR, volume(32, 0));
        shape("of no width", CL_INVALID_IMAGE_SIZE, plane(0, 1));
        shape("of no height", CL_INVALID_IMAGE_SIZE, plane(1, 0));
        shape(
                "too wide",
                CL_INVALID_IMAGE_SIZE,
                plane(number(Devices.info(device, CL_DEVICE_IMAGE2D_MAX_WIDTH)) + 1, 1));
        shape("too deep", CL_INVALID_IMAGE_SIZE, description(CL_MEM_OBJECT_IMAGE3D, 1, 1, 2049, null));
        shape("of no layers", CL_INVALID_IMAGE_SIZE, description(CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, 1, 0, null));
        shape(
                "larger than memory",
                CL_MEM_OBJECT_ALLOCATION_FAILURE,
                description(CL_MEM_OBJECT_IMAGE2D_ARRAY, 16384, 16384, 2048, null));
        for (ImageDescription bad :
                List.of(volume(12, 0), volume(18, 0), volume(16, 48), volume(16, 72), volume(-16, 0))) {
            String name = "pitches " + bad.rowPitch() + " and " + bad.slicePitch();
            row(
                    name,
                    CL_INVALID_IMAGE_DESCRIPTOR,
                    () -> Images.create(context, list(), CL_MEM_COPY_HOST_PTR, RGBA8, bad, host));
            row(
                    "legacy " + name,
                    CL_INVALID_IMAGE_SIZE,
                    () -> Images.createLegacy(context, CL_MEM_COPY_HOST_PTR, RGBA8, bad, host));
        }
        row(
                "flat legacy volume",
                CL_INVALID_IMAGE_SIZE,
                () -> Images.createLegacy(context, 0, RGBA8, description(CL_MEM_OBJECT_IMAGE3D, 4, 4, 1, null), NULL));
        row(
                "formats for unknown flags",
                CL_INVALID_VALUE,
                () -> Images.supportedFormats(context, 1 << 6, CL_MEM_OBJECT_IMAGE2D));
        row("formats of a buffer", CL_INVALID_VALUE, () -> Images.supportedFormats(context, 0, CL_MEM_OBJECT_BUFFER));
        row(
                "formats of a released context",
                CL_INVALID_CONTEXT,
                () -> Images.supportedFormats(goneContext, 0, CL_MEM_OBJECT_IMAGE2D));
        row("image query of a buffer", CL_INVALID_MEM_OBJECT, () -> Images.info(buffer, CL_IMAGE_WIDTH));
        row("unknown image query", CL_INVALID_VALUE, () -> Images.info(image, 0));
    }

    private static ImageDescription volume(long rowPitch, long slicePitch) {
        return new ImageDescription(CL_MEM_OBJECT_IMAGE3D, 4, 4, 2, 0, rowPitch, slicePitch, 0, 0, null);
    }

    private void format(int code, int order, int type) {
        ClImageFormat format = new ClImageFormat(order, type);
        row("image format " + format, code, () -> rig.image(0, format, plane(1, 1)));
    }

    private void shape(String name, int code, ImageDescription description) {
        row("image " + name, code, () -> rig.image(0, RGBA8, description));
    }

    private void views() {
        shape("of no buffer", CL_INVALID_IMAGE_DESCRIPTOR, description(CL_MEM_OBJECT_IMAGE1D_BUFFER, 4, 0, 0, null));
        shape("3-D of a buffer", CL_INVALID_IMAGE_DESCRIPTOR, description(CL_MEM_OBJECT_IMAGE3D, 2, 2, 2, buffer));
        shape(
                "longer than its buffer",
                CL_INVALID_IMAGE_SIZE,
                description(CL_MEM_OBJECT_IMAGE1D_BUFFER, 65, 0, 0, buffer));
        shape("higher than its buffer", CL_INVALID_IMAGE_SIZE, view(9, buffer));
        shape("of another size than its image", CL_INVALID_IMAGE_DESCRIPTOR, view(4, image));
        shape("of a released image", CL_INVALID_IMAGE_DESCRIPTOR, view(8, gone));
        row(
                "view in another order",
                CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                () -> rig.image(0, new ClImageFormat(CL_BGRA, CL_UNORM_INT8), view(8, image)));
        row(
                "view in another type",
                CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                () -> rig.image(0, new ClImageFormat(CL_RGBA, CL_SNORM_INT8), view(8, image)));
        for (long flags : list(CL_MEM_READ_WRITE, CL_MEM_HOST_WRITE_ONLY, CL_MEM_ALLOC_HOST_PTR)) {
            row("view with the flags " + flags, CL_INVALID_VALUE, () -> rig.image(flags, RGBA8, view(8, hostReads)));
        }
    }

    private static ImageDescription view(long height, ClMemory parent) {
        return description(CL_MEM_OBJECT_IMAGE2D, 8, height, 0, parent);
    }

    private interface Call {
        void on(ClQueue queue, ClMemory image, Extent origin, Extent region, List<ClEvent> waits);
    }

    private void everyCommand() {
        blocking(
                "read",
                (q, m, o, r, w) -> Queues.enqueue(q, ImageCommands.read(q, m, o, r, 0, 0, host), true, w),
                hostWrites);
        blocking(
                "write",
                (q, m, o, r, w) -> Queues.enqueue(q, ImageCommands.write(q, m, o, r, 0, 0, host), true, w),
                hostReads);
        blocking(
                "map to read",
                (q, m, o, r, w) -> Queues.enqueue(q, ImageCommands.map(q, m, CL_MAP_READ, o, r), true, w),
                hostWrites);
        blocking(
                "map to write",
                (q, m, o, r, w) -> Queues.enqueue(q, ImageCommands.map(q, m, CL_MAP_WRITE, o, r), true, w),
                hostReads);
        onImage("fill", (q, m, o, r, w) -> Queues.enqueue(q, ImageCommands.fill(q, m, host, o, r), false, w));
        onImage(
                "copy from",
                (q, m, o, r, w) -> Queues.enqueue(q, ImageCommands.copy(q, m, second, o, ZERO, r), false, w));
        onImage(
                "copy to",
                (q, m, o, r, w) -> Queues.enqueue(q, ImageCommands.copy(q, second, m, ZERO, o, r), false, w));
        onImage(
                "copy to a buffer",
                (q, m, o, r, w) -> Queues.enqueue(q, ImageCommands.copyToBuffer(q, m, buffer, o, r, 0), false, w));
        onImage(
                "copy from a buffer",
                (q, m, o, r, w) -> Queues.enqueue(q, ImageCommands.copyFromBuffer(q, buffer, m, 0, o, r), false, w));
    }

    private void onImage(String name, Call call) {
        objectCommand(name, (q, w) -> call.on(q, image, ZERO, ONE, w));
        for (ClMemory wrong : List.of(gone, buffer)) {
            row(name + " a wrong " + wrong.noun(), CL_INVALID_MEM_OBJECT, () -> call.on(queue, wrong, ZERO, ONE, NOW));
        }
        for (Extent origin : List.of(at(8, 0, 0), at(0, 8, 0), at(0, 0, 1), at(-1, 0, 0))) {
            row(name + " at " + origin, CL_INVALID_VALUE, () -> call.on(queue, image, origin, ONE, NOW));
        }
        for (Extent region : List.of(at(0, 1, 1), at(1, 1, 0), at(9, 1, 1), at(1, 1, 2), at(1, -1, 1))) {
            row(name + " of " + region, CL_INVALID_VALUE, () -> call.on(queue, image, ZERO, region, NOW));
        }
    }

    private void blocking(String name, Call call, ClMemory forbidden) {
        onImage(name, call);
        blockingCommand(name, (q, w) -> call.on(q, image, ZERO, ONE, w));
        row(name + " against the host access", CL_INVALID_OPERATION, () -> call.on(queue, forbidden, ZERO, ONE, NOW));
    }

    private void regions() {
        ClImage floats = rig.image(0, new ClImageFormat(CL_R, CL_FLOAT), plane(8, 8));
        ClImage line = rig.image(0, RGBA8, description(CL_MEM_OBJECT_IMAGE1D_BUFFER, 4, 0, 0, buffer));
        row(
                "read to null",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, ImageCommands.read(queue, image, ZERO, ONE, 0, 0, NULL), true, NOW));
        row(
                "read to narrow rows",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, ImageCommands.read(queue, image, ZERO, ONE, 3, 0, host), true, NOW));
        row(
                "write slices of a plane",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, ImageCommands.write(queue, image, ZERO, ONE, 4, 4, host), true, NOW));
        row(
                "null colour",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, ImageCommands.fill(queue, image, NULL, ZERO, ONE), false, NOW));
        row(
                "unknown map flag",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, ImageCommands.map(queue, image, 8, ZERO, ONE), true, NOW));
        row(
                "copy between formats",
                CL_IMAGE_FORMAT_MISMATCH,
                () -> Queues.enqueue(queue, ImageCommands.copy(queue, image, floats, ZERO, ZERO, ONE), false, NOW));
        row(
                "copy onto itself",
                CL_MEM_COPY_OVERLAP,
                () -> Queues.enqueue(
                        queue, ImageCommands.copy(queue, image, image, ZERO, at(1, 1, 0), at(2, 2, 1)), false, NOW));
        row(
                "copy past a buffer",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue, ImageCommands.copyToBuffer(queue, image, buffer, ZERO, ONE, 253), false, NOW));
        row(
                "copy from past a buffer",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue, ImageCommands.copyFromBuffer(queue, buffer, image, 253, ZERO, ONE), false, NOW));
        row(
                "copy to an image as a buffer",
                CL_INVALID_MEM_OBJECT,
                () -> Queues.enqueue(
                        queue, ImageCommands.copyToBuffer(queue, image, second, ZERO, ONE, 0), false, NOW));
        row(
                "copy to its own buffer",
                CL_INVALID_MEM_OBJECT,
                () -> Queues.enqueue(
                        queue, ImageCommands.copyToBuffer(queue, line, buffer, ZERO, ONE, 64), false, NOW));
        row(
                "copy from its own buffer",
                CL_INVALID_MEM_OBJECT,
                () -> Queues.enqueue(
                        queue, ImageCommands.copyFromBuffer(queue, buffer, line, 64, ZERO, ONE), false, NOW));
    }

    private void samplers() {
        ClSampler sampler = Samplers.createWithProperties(context, list());
        ClSampler goneSampler = released(Samplers.createWithProperties(context, list()));
        row(
                "sampler in a released context",
                CL_INVALID_CONTEXT,
                () -> Samplers.createWithProperties(goneContext, list()));
        row("not a boolean", CL_INVALID_VALUE, () -> Samplers.create(context, 2, CL_ADDRESS_NONE, CL_FILTER_NEAREST));
        row("unknown addressing", CL_INVALID_VALUE, () -> Samplers.create(context, CL_TRUE, 0, CL_FILTER_NEAREST));
        row("unknown filter", CL_INVALID_VALUE, () -> Samplers.create(context, CL_TRUE, CL_ADDRESS_NONE, 0));
        row(
                "mipmap property",
                CL_INVALID_VALUE,
                () -> Samplers.createWithProperties(context, list(CL_SAMPLER_LOD_MIN, 0, 0)));
        row(
                "sampler property twice",
                CL_INVALID_VALUE,
                () -> Samplers.createWithProperties(
                        context, list(CL_SAMPLER_NORMALIZED_COORDS, 0, CL_SAMPLER_NORMALIZED_COORDS, 0, 0)));
        row("unknown sampler query", CL_INVALID_VALUE, () -> Samplers.info(sampler, 0));
        row("query of a released sampler", CL_INVALID_SAMPLER, () -> Samplers.info(goneSampler, CL_SAMPLER_CONTEXT));
        row("retain a released sampler", CL_INVALID_SAMPLER, goneSampler::retain);
    }
}
