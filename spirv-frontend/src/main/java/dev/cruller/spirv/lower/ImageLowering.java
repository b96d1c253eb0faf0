package dev.cruller.spirv.lower;

import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Op;
import dev.cruller.ir.Value;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType.ImageOf;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.OpaqueHandle;
import dev.cruller.spirv.type.SpirvType.SampledImage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the reads, writes and queries of images. */
final class ImageLowering {
    private static final int SIGN_EXTEND = 0x1000;
    private static final int ZERO_EXTEND = 0x2000;
    private static final int FIRST_CHANNEL_ORDER = 0x10B0;
    private static final int FIRST_CHANNEL_TYPE = 0x10D0;
    private static final int FIRST_SIGNED_TYPE = 0x10D7;
    private static final int SIGNED_TYPES = 3;

    private final BodyBuilder out;

    ImageLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        return switch (out.opcode()) {
            case SAMPLED_IMAGE ->
                List.of(image().only(), out.operand(1, OpaqueHandle.SAMPLER).getFirst());
            case IMAGE -> List.of(out.operand(0, SampledImage.class).get(0));
            case IMAGE_QUERY_FORMAT -> code("get_image_channel_data_type", FIRST_CHANNEL_TYPE);
            case IMAGE_QUERY_ORDER -> code("get_image_channel_order", FIRST_CHANNEL_ORDER);
            case IMAGE_QUERY_SIZE, IMAGE_QUERY_SIZE_LOD -> size();
            case IMAGE_WRITE -> write();
            case IMAGE_READ -> read(image(), null);
            default -> {
                TypedValue<SampledImage> both = out.operand(0, SampledImage.class);
                yield read(new TypedValue<>(both.type().image(), List.of(both.get(0))), both.get(1));
            }
        };
    }

    private TypedValue<ImageOf> image() {
        return out.operand(0, ImageOf.class);
    }

    private Value query(String function, TypedValue<ImageOf> image) {
        return out.library(function).with(image).call().getFirst();
    }

    /** SPIR-V numbers the formats as OpenCL does, but from zero. */
    private List<Value> code(String function, int first) {
        return List.of(out.apply(Op.SUB, query(function, image()), Constant.i32(first)));
    }

    private List<Value> size() {
        TypedValue<ImageOf> image = image();
        ScalarKind kind = out.resultNumber(ScalarKind::isInteger).kind();
        List<String> extents = new ArrayList<>(
                List.of("width", "height", "depth").subList(0, image.type().dimensions()));
        if (image.type().isArray()) {
            extents.add("array_size");
        }
        return out.each(extents.size(), i -> out.narrow(query("get_image_" + extents.get(i), image), kind));
    }

    private List<Value> read(TypedValue<ImageOf> image, @Nullable Value sampler) {
        Numeric texel = out.resultNumber(_ -> true);
        TypedValue<Numeric> position = position(image.type());
        List<Value> channels = bySuffix(image, texel.kind(), 2, suffix -> {
            LibraryCall call = out.library("read_image" + suffix).with(image);
            return (sampler == null ? call : call.with("sampler_t", sampler))
                    .with(position, true)
                    .call();
        });
        return out.each(texel.width(), i -> channels.get(i % channels.size()));
    }

    private List<Value> write() {
        TypedValue<ImageOf> image = image();
        TypedValue<Numeric> position = position(image.type());
        TypedValue<Numeric> texel = out.number(2, _ -> true);
        return bySuffix(
                image,
                texel.type().kind(),
                3,
                suffix -> out.library("write_image" + suffix)
                        .with(image)
                        .with(position, true)
                        .with(texel, suffix.equals("i"))
                        .call());
    }

    /** OpenCL C has four coordinates where three count, and SPIR-V may have more than count. */
    private TypedValue<Numeric> position(ImageOf image) {
        TypedValue<Numeric> given = out.number(1, _ -> true);
        int needed = image.dimensions() + (image.isArray() ? 1 : 0);
        out.require(given.type().width() >= needed, "it has too few coordinates");
        Numeric type = new Numeric(given.type().kind(), needed == 3 ? 4 : needed);
        return new TypedValue<>(
                type,
                out.each(
                        type.width(),
                        i -> i < needed
                                ? given.get(i)
                                : Constant.zero(type.kind().type())));
    }

    /** Makes an access by the suffix of its function. Unless an operand gives the sign of integers, the format does. */
    private List<Value> bySuffix(
            TypedValue<ImageOf> image,
            ScalarKind channel,
            int maskOperand,
            java.util.function.Function<String, List<Value>> access) {
        int mask = maskOperand < out.current().count() ? out.current().word(maskOperand) : 0;
        if (channel.isFloat()) {
            return access.apply(channel == ScalarKind.F16 ? "h" : "f");
        }
        if ((mask & (SIGN_EXTEND | ZERO_EXTEND)) != 0) {
            return access.apply((mask & SIGN_EXTEND) != 0 ? "i" : "ui");
        }
        Value rank = out.apply(Op.SUB, query("get_image_channel_data_type", image), Constant.i32(FIRST_SIGNED_TYPE));
        Block signed = out.newBlock();
        Block unsigned = out.newBlock();
        Block join = out.newBlock();
        out.branch(out.apply(Op.LT_U, rank, Constant.i32(SIGNED_TYPES)), signed, unsigned);
        out.moveTo(signed);
        out.jump(new Edge(join, access.apply("i")));
        out.moveTo(unsigned);
        List<Value> channels = access.apply("ui");
        out.jump(new Edge(join, channels));
        out.moveTo(join);
        return out.each(channels.size(), i -> join.addParameter(channels.get(i).type()));
    }
}
