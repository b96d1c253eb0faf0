package dev.cruller.cli.data;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/** A picture file as numbers. Samples are taken as they are stored, with no change of gamma or colour profile. */
final class Picture {
    static final int RGBA = 4;

    private static final long MAX_PIXELS = 1L << 28;
    private static final int MAX_8_BITS = 0xff;
    private static final int MAX_16_BITS = 0xffff;

    private final BufferedImage picture;

    /** Whether the raster holds grey or red, green and blue samples of 8 or 16 bits, and then perhaps alpha. */
    private final boolean plain;

    private final NumberType sampleType;

    private Picture(BufferedImage picture) {
        this.picture = picture;
        ColorModel model = picture.getColorModel();
        int space = model.getColorSpace().getType();
        int bits = model.getComponentSize(0);
        plain = model instanceof ComponentColorModel
                && (space == ColorSpace.TYPE_GRAY || space == ColorSpace.TYPE_RGB)
                && (bits == Byte.SIZE || bits == Short.SIZE);
        sampleType = plain && bits == Short.SIZE ? NumberType.USHORT : NumberType.UCHAR;
    }

    static Picture read(Path file) throws IOException {
        try (ImageInputStream input = ImageIO.createImageInputStream(file.toFile())) {
            if (input == null) {
                throw new AccessDeniedException(file.toString());
            }
            Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
            if (!readers.hasNext()) {
                throw new InputException("it is not a picture in PNG, JPEG, GIF, BMP or TIFF format");
            }
            ImageReader reader = readers.next();
            reader.setInput(input, true, true);
            if ((long) reader.getWidth(0) * reader.getHeight(0) > MAX_PIXELS) {
                throw new InputException("it has more than " + MAX_PIXELS + " pixels");
            }
            return new Picture(reader.read(0));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
            throw new IOException("the picture is damaged", e);
        }
    }

    /** Refuses, before there is anything to write, a tensor that is no picture. */
    static Encoder pngEncoder(Tensor tensor) {
        List<Long> shape = tensor.scalarShape();
        long channels = shape.size() == 3 ? shape.getLast() : 1;
        if (tensor.shape().size() < 2 || shape.size() > 3 || channels == 2 || channels > RGBA || tensor.length() == 0) {
            throw new InputException(
                    "a picture needs a size like 640x480 and 1, 3 or 4 numbers in each element, but this is "
                            + Sizes.spell(tensor.shape()) + " with "
                            + tensor.layout().width());
        }
        NumberType type = tensor.layout().commonType();
        if (type == null || !(type == NumberType.UCHAR || type == NumberType.USHORT || type.isReal())) {
            throw new InputException("a picture needs uchar, ushort, or floats from 0 to 1");
        }
        if (shape.get(0) * shape.get(1) > MAX_PIXELS) {
            throw new InputException("a picture may have " + MAX_PIXELS + " pixels at most");
        }
        return out -> ImageIO.write(
                draw(tensor, shape.get(1).intValue(), shape.get(0).intValue(), (int) channels), "png", out);
    }

    NumberType sampleType() {
        return sampleType;
    }

    /** Rows of pixels: grey for one number in an element, or else red, green, blue and alpha. Floats get 0 to 1. */
    Tensor toTensor(Layout layout, TensorFactory tensors) {
        int channels = layout.width();
        if (channels == 2 || channels > RGBA) {
            throw new InputException("a pixel has 1, 3 or 4 numbers, not " + channels);
        }
        Tensor tensor = tensors.zeros(layout, List.of((long) picture.getHeight(), (long) picture.getWidth()));
        int[] pixel = new int[RGBA];
        long index = 0;
        for (int y = 0; y < picture.getHeight(); y++) {
            for (int x = 0; x < picture.getWidth(); x++) {
                readPixel(x, y, pixel);
                if (channels == 1 && (pixel[0] != pixel[1] || pixel[0] != pixel[2])) {
                    throw new InputException("it is in colour, which needs 3 or 4 numbers in each element");
                }
                for (int channel = 0; channel < channels; channel++, index++) {
                    tensor.set(index, convert(pixel[channel], tensor.type(index)));
                }
            }
        }
        return tensor;
    }

    private long convert(int sample, NumberType type) {
        double fraction = (double) sample / maximum(sampleType);
        if (type.isReal()) {
            return type.fromDouble(fraction);
        }
        return type == NumberType.UCHAR || type == NumberType.USHORT
                ? Math.round(fraction * maximum(type))
                : type.convert(sampleType, sample);
    }

    private void readPixel(int x, int y, int[] rgba) {
        if (!plain) {
            int argb = picture.getRGB(x, y);
            for (int channel = 0; channel < RGBA; channel++) {
                rgba[channel] = Integer.rotateLeft(argb, Byte.SIZE * (channel + 2)) & MAX_8_BITS;
            }
            return;
        }
        Raster raster = picture.getRaster();
        int colours = picture.getColorModel().getNumColorComponents();
        for (int channel = 0; channel < RGBA - 1; channel++) {
            rgba[channel] = raster.getSample(x, y, colours == 1 ? 0 : channel);
        }
        rgba[RGBA - 1] = picture.getColorModel().hasAlpha() ? raster.getSample(x, y, colours) : maximum(sampleType);
    }

    private static BufferedImage draw(Tensor tensor, int width, int height, int channels) {
        NumberType type = tensor.type(0);
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(channels == 1 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
                channels == RGBA,
                false,
                channels == RGBA ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                type == NumberType.USHORT ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE);
        WritableRaster raster = model.createCompatibleWritableRaster(width, height);
        long index = 0;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                for (int channel = 0; channel < channels; channel++) {
                    long value = tensor.get(index++);
                    long sample =
                            type.isReal() ? Math.round(Math.clamp(type.toDouble(value), 0, 1) * MAX_8_BITS) : value;
                    raster.setSample(x, y, channel, (int) sample);
                }
            }
        }
        return new BufferedImage(model, raster, false, null);
    }

    private static int maximum(NumberType type) {
        return type == NumberType.USHORT ? MAX_16_BITS : MAX_8_BITS;
    }
}
