package dev.cruller.backend.check;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.MemoryModel;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Judges the calls of image functions that may be at fault. */
final class ImageAccesses {
    /** Each rule is reported once at a point. These stand in for the second point of a pair. */
    private static final int FORMAT = 0;

    private static final int SAMPLER = 1;
    private static final int COORDINATES = 2;
    private static final int NORMALIZATION = 3;
    private static final int READ_BACK = 4;

    private record Pixel(int object, long x, long y, long z) {}

    /** A write, with the numbers of image fences that its work-item, and of barriers that its group, had passed. */
    private record Write(int point, int item, int fences, int barriers) {}

    private record Sampling(int point, boolean isNormalized) {}

    private final CheckedGroup group;
    private final Map<Pixel, Write> unfenced = new HashMap<>();
    private final Map<CheckedObject, Sampling> firstSamplings = new HashMap<>();
    private int[] fences = {};
    private int barriers;

    ImageAccesses(CheckedGroup group) {
        this.group = group;
    }

    void startGroup() {
        unfenced.clear();
    }

    void fence(int item, int flags) {
        if (!unfenced.isEmpty() && (flags & MemoryModel.IMAGE_FENCE) != 0) {
            fences[item]++;
        }
    }

    void passGroupBarrier(int flags) {
        barriers += FencedMemory.IMAGE.isIn(flags) ? 1 : 0;
        if ((flags & MemoryModel.IMAGE_FENCE) != 0) {
            unfenced.clear();
        }
    }

    void access(int point, int item, CheckedObject object, ImageCall call, int sampler, double[] at) {
        if (!(object.names().image() instanceof ImageGeometry geometry)) {
            return;
        }
        Argument.Image image = geometry.image();
        DataLayout.Scalar component = call.use().component();
        if (!ChannelFormats.suits(image, component) && group.isNew(Check.IMAGES, point, FORMAT)) {
            report(
                    point,
                    item,
                    object,
                    "calls " + call.function(component) + " on " + object.describe() + ", whose channel type "
                            + ChannelFormats.channelType(image) + " needs "
                            + call.function(ChannelFormats.component(image)),
                    null);
        }
        if (call.forbidden(sampler) instanceof String reason) {
            if (group.isNew(Check.IMAGES, point, SAMPLER)) {
                report(
                        point,
                        item,
                        object,
                        "calls " + call.function(component) + " on " + object.describe() + " with " + reason,
                        null);
            }
        } else if (!isInside(geometry, sampler, at)) {
            outside(point, item, object, geometry, call, sampler, at);
        } else if (ImageCall.hasSampler(sampler)) {
            sample(point, item, object, ImageCall.isNormalized(sampler));
        } else if (object.isReadWriteImage) {
            readBack(point, item, object, geometry, call, new Pixel(object.number, (long) at[0], (long) at[1], (long)
                    at[2]));
        }
    }

    /** A sampler clamps the layer of an array, and a linear one may stand on the far edge. */
    private static boolean isInside(ImageGeometry geometry, int sampler, double[] at) {
        for (int axis = 0; axis < 3; axis++) {
            boolean isFree = ImageCall.handlesOutside(sampler)
                    || (axis == 2 && geometry.isArray() && ImageCall.hasSampler(sampler));
            double end = ImageCall.isNormalized(sampler) ? 1 : geometry.extent(axis);
            boolean fits = at[axis] >= 0 && (at[axis] < end || (at[axis] == end && ImageCall.isLinear(sampler)));
            if (!Double.isFinite(at[axis]) || !(isFree || fits)) {
                return false;
            }
        }
        return true;
    }

    private void outside(
            int point,
            int item,
            CheckedObject object,
            ImageGeometry geometry,
            ImageCall call,
            int sampler,
            double[] at) {
        if (!group.isNew(Check.IMAGES, point, COORDINATES)) {
            return;
        }
        String verb = call.use().writes() ? "writes " : "reads ";
        String place = call.hasIntegerCoordinates()
                ? "pixel " + geometry.position((long) at[0], (long) at[1], (long) at[2])
                : "at " + (ImageCall.isNormalized(sampler) ? "the normalized coordinates " : "")
                        + geometry.position((float) at[0], (float) at[1], (float) at[2]);
        String fault = Double.isFinite(at[0] + at[1] + at[2])
                ? ", outside " + object.describe() + ", which has " + geometry.size()
                        + (call.use().writes() ? "" : ", with no sampler that clamps")
                : " of " + object.describe() + ", but coordinates must be finite";
        report(point, item, object, verb + place + fault, null);
    }

    private void sample(int point, int item, CheckedObject object, boolean isNormalized) {
        Sampling first = firstSamplings.computeIfAbsent(object, _ -> new Sampling(point, isNormalized));
        if (first.isNormalized() != isNormalized && group.isNew(Check.IMAGES, point, NORMALIZATION)) {
            report(
                    point,
                    item,
                    object,
                    "samples " + object.describe() + " with both normalized and unnormalized coordinates",
                    new Violation.Related(
                            group.point(first.point()).location(),
                            null,
                            "it is sampled here with " + (isNormalized ? "unnormalized" : "normalized") + " ones"));
        }
    }

    /** With no barrier for global memory either since another work-item's write, a read is left to the race check. */
    private void readBack(
            int point, int item, CheckedObject object, ImageGeometry geometry, ImageCall call, Pixel pixel) {
        if (call.use().writes()) {
            fences = fences.length == 0 ? new int[group.capacity] : fences;
            unfenced.put(pixel, new Write(point, item, fences[item], barriers));
        } else if (unfenced.get(pixel) instanceof Write write
                && write.fences() == fences[write.item()]
                && (write.item() == item || write.barriers() != barriers)
                && group.isNew(Check.IMAGES, point, READ_BACK)) {
            Extent writer = write.item() == item ? null : group.workItem(write.item());
            String remedy = writer == null ? "atomic_work_item_fence" : "barrier";
            report(
                    point,
                    item,
                    object,
                    "reads back pixel " + geometry.position(pixel.x(), pixel.y(), pixel.z()) + " of "
                            + object.describe() + " with no " + remedy + " for CLK_IMAGE_MEM_FENCE since the write",
                    new Violation.Related(
                            group.point(write.point()).location(),
                            writer,
                            (writer == null ? "it" : "work-item " + writer) + " wrote the pixel here"));
        }
    }

    private void report(
            int point, int item, CheckedObject object, String description, Violation.@Nullable Related related) {
        group.report(Check.IMAGES, point, item, object.name, description, related);
    }
}
