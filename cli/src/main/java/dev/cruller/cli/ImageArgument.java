package dev.cruller.cli;

import dev.cruller.Context;
import dev.cruller.ElementType;
import dev.cruller.Image;
import dev.cruller.ImageFormat;
import dev.cruller.ImageFormat.Order;
import dev.cruller.ImageShape;
import dev.cruller.Parameter;
import dev.cruller.cli.data.InputException;
import dev.cruller.cli.data.Layout;
import dev.cruller.cli.data.NumberType;
import dev.cruller.cli.data.Sizes;
import dev.cruller.cli.data.Tensor;
import dev.cruller.cli.data.TensorFactory;
import dev.cruller.cli.data.TensorFiles;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An image that the command line made, with a copy of its pixels. */
record ImageArgument(Image image, Tensor pixels) {
    /** The formats whose channels are plain numbers in the order of a picture's. */
    private static final Order[] ORDERS = {Order.R, Order.RG, Order.RGBA, Order.SRGBA, Order.DEPTH};

    private static final Map<ImageFormat.Type, NumberType> CHANNELS = new TreeMap<>(Map.ofEntries(
            Map.entry(ImageFormat.Type.UNORM_INT8, NumberType.UCHAR),
            Map.entry(ImageFormat.Type.UNORM_INT16, NumberType.USHORT),
            Map.entry(ImageFormat.Type.SNORM_INT8, NumberType.CHAR),
            Map.entry(ImageFormat.Type.SNORM_INT16, NumberType.SHORT),
            Map.entry(ImageFormat.Type.UNSIGNED_INT8, NumberType.UCHAR),
            Map.entry(ImageFormat.Type.UNSIGNED_INT16, NumberType.USHORT),
            Map.entry(ImageFormat.Type.UNSIGNED_INT32, NumberType.UINT),
            Map.entry(ImageFormat.Type.SIGNED_INT8, NumberType.CHAR),
            Map.entry(ImageFormat.Type.SIGNED_INT16, NumberType.SHORT),
            Map.entry(ImageFormat.Type.SIGNED_INT32, NumberType.INT),
            Map.entry(ImageFormat.Type.HALF_FLOAT, NumberType.HALF),
            Map.entry(ImageFormat.Type.FLOAT, NumberType.FLOAT)));

    /** The parts of {@code image[:SIZE][:ORDER][:TYPE][:@FILE]}, each null if it was left out. */
    private static final class Request {
        @Nullable
        List<Long> shape;

        @Nullable
        Order order;

        ImageFormat.@Nullable Type type;

        @Nullable
        String file;

        Request(String text) {
            String[] halves = (text.startsWith("@") ? "image:" + text : text).split(":@", 2);
            file = halves.length == 2 ? halves[1] : null;
            List<String> words = List.of(halves[0].split(":", -1));
            if (!words.getFirst().equals("image")) {
                throw new InputException("it takes @FILE or image[:SIZE][:ORDER][:TYPE][:@FILE], not '" + text + "'");
            }
            for (String word : words.subList(1, words.size())) {
                if (!word.isEmpty() && Character.isDigit(word.charAt(0))) {
                    shape = Sizes.parse("the size", word).reversed();
                } else {
                    switch (EnumNames.oneOf(word, ORDERS, CHANNELS.keySet().toArray(ImageFormat.Type[]::new))) {
                        case Order chosen -> order = chosen;
                        case Enum<?> chosen -> type = (ImageFormat.Type) chosen;
                    }
                }
            }
        }

        /** Takes what was left out from an array whose last dimension, if it has one too many, is the channels. */
        void learnFrom(Tensor array, int dimensions) {
            List<Long> found = array.scalarShape();
            if (shape == null) {
                shape = found.subList(0, Math.min(dimensions, found.size()));
            }
            if (order == null) {
                long channels = array.scalarCount() / Math.max(1, Sizes.product(shape));
                order = channels == 1 ? Order.R : channels == 2 ? Order.RG : Order.RGBA;
            }
            if (type == null) {
                type = switch (array.layout().slots().getFirst().type()) {
                    case UCHAR -> ImageFormat.Type.UNORM_INT8;
                    case USHORT -> ImageFormat.Type.UNORM_INT16;
                    case HALF, FLOAT, DOUBLE -> ImageFormat.Type.FLOAT;
                    case UINT, ULONG -> ImageFormat.Type.UNSIGNED_INT32;
                    case CHAR, SHORT, INT, LONG -> ImageFormat.Type.SIGNED_INT32;
                };
            }
        }
    }

    static ImageArgument parse(Context context, TensorFactory tensors, Parameter parameter, String text) {
        String kind = parameter.typeName();
        boolean layered = kind.contains("_array");
        int dimensions = (kind.contains("3d") ? 3 : kind.contains("2d") ? 2 : 1) + (layered ? 1 : 0);
        Request request = new Request(text);
        if (kind.contains("_depth")) {
            request.order = Order.DEPTH;
            request.type = Objects.requireNonNullElse(request.type, ImageFormat.Type.FLOAT);
        }
        String file = request.file;
        Tensor array = file == null ? null : TensorFiles.loadSelfDescribing(file, tensors);
        if (array != null) {
            request.learnFrom(array, dimensions);
        }
        ImageFormat format = new ImageFormat(
                Objects.requireNonNullElse(request.order, Order.RGBA),
                Objects.requireNonNullElse(request.type, ImageFormat.Type.UNORM_INT8));
        List<Long> shape = Objects.requireNonNullElse(request.shape, tensors.defaultShape());
        if (shape.size() != dimensions) {
            throw new InputException("its size needs " + dimensions + " dimensions, not " + Sizes.spell(shape));
        }
        NumberType channel = Objects.requireNonNull(CHANNELS.get(format.type()));
        Layout pixel = Layout.of(channel, format.pixelBytes() / channel.size());
        Tensor pixels = file == null
                ? tensors.zeros(pixel, shape)
                : TensorFiles.load(file, pixel, tensors).reshaped(shape);
        Image image = create(context, kind, format, shape.reversed(), layered);
        context.queue().write(image, pixels.bytes()).await();
        return new ImageArgument(image, pixels);
    }

    void readBack() {
        pixels.bytes().copyFrom(MemorySegment.ofArray(image.read(ElementType.RAW)));
    }

    private static Image create(Context context, String kind, ImageFormat format, List<Long> size, boolean layered) {
        ImageShape shape =
                switch (layered ? size.size() - 1 : size.size()) {
                    case 1 -> ImageShape.of(size.get(0));
                    case 2 -> ImageShape.of(size.get(0), size.get(1));
                    default -> ImageShape.of(size.get(0), size.get(1), size.get(2));
                };
        if (kind.contains("_buffer")) {
            return context.allocate(ElementType.RAW, shape.width() * format.pixelBytes())
                    .asImage(format, shape);
        }
        return context.image(format, layered ? shape.withLayers(size.getLast()) : shape);
    }
}
