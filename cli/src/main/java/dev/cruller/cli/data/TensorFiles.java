package dev.cruller.cli.data;

import dev.cruller.findings.files.FileFailures;
import dev.cruller.findings.files.WholeFiles;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Loads and saves tensors. A file's name tells its format: {@code .npy}, a picture, or else raw bytes. */
public final class TensorFiles {
    private static final Set<String> PICTURES = Set.of("png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff");

    /** Raw numbers under one of these names would mislead whoever opens the file. */
    private static final Set<String> OTHER_FORMATS = Set.of("csv", "tsv", "txt", "json", "npz", "gz", "zip", "webp");

    private TensorFiles() {}

    /** The elements of a file, converted to a layout. */
    public static Tensor load(String file, Layout layout, TensorFactory tensors) {
        try {
            if (PICTURES.contains(extension(file))) {
                return Picture.read(existing(file)).toTensor(layout, tensors);
            }
            MemorySegment content = map(file, tensors);
            if (!isNpy(file, content)) {
                requireRawNumbers(content, layout);
                return raw(content, layout, tensors);
            }
            Tensor array = Npy.read(content, tensors);
            requirePlainNumbers(layout.overlaps());
            Tensor tensor = tensors.zeros(layout, TensorFactory.elementShape(layout, array.shape()));
            tensor.convertFrom(array);
            return tensor;
        } catch (IOException | InputException | InvalidPathException e) {
            throw failure("read", file, e);
        }
    }

    /** The bytes of a file as elements, whatever its name and content. */
    static Tensor loadRaw(String file, Layout layout, TensorFactory tensors) {
        try {
            return raw(map(file, tensors), layout, tensors);
        } catch (IOException | InputException | InvalidPathException e) {
            throw failure("read", file, e);
        }
    }

    /** The elements of a file in its own types and shape; null for raw bytes, which have neither. */
    public static @Nullable Tensor loadSelfDescribing(String file, TensorFactory tensors) {
        try {
            if (PICTURES.contains(extension(file))) {
                Picture picture = Picture.read(existing(file));
                return picture.toTensor(Layout.of(picture.sampleType(), Picture.RGBA), tensors);
            }
            MemorySegment content = map(file, tensors);
            return isNpy(file, content) ? Npy.read(content, tensors) : null;
        } catch (IOException | InputException | InvalidPathException e) {
            throw failure("read", file, e);
        }
    }

    /** Checks now that a tensor can be saved under a name, and gives the action that saves it. */
    public static Runnable saver(Tensor tensor, String file) {
        try {
            Path path = Path.of(file);
            Path folder = path.toAbsolutePath().getParent();
            if (folder == null || Files.isDirectory(path) || !Files.isDirectory(folder)) {
                throw new InputException(Files.isDirectory(path) ? "it is a folder" : "there is no folder " + folder);
            }
            Encoder encoder = encoder(tensor, extension(file));
            return () -> {
                try {
                    WholeFiles.write(path, encoder::writeTo);
                } catch (IOException e) {
                    throw failure("write", file, e);
                }
            };
        } catch (InputException | InvalidPathException e) {
            throw failure("write", file, e);
        }
    }

    private static Encoder encoder(Tensor tensor, String extension) {
        if (extension.equals("npy")) {
            requirePlainNumbers(
                    tensor.layout().commonType() == null || tensor.layout().overlaps());
            return out -> Npy.write(tensor, out);
        }
        if (extension.equals("png")) {
            return Picture.pngEncoder(tensor);
        }
        if (PICTURES.contains(extension) || (OTHER_FORMATS.contains(extension) && !holdsBytes(tensor.layout()))) {
            throw new InputException("the formats are .npy, .png and raw bytes (such as .bin), not ." + extension);
        }
        return out -> Encoder.writeBytes(tensor.bytes(), out);
    }

    private static void requireRawNumbers(MemorySegment content, Layout layout) {
        String format = holdsBytes(layout) ? null : RawContent.otherFormat(content);
        if (format != null) {
            throw new InputException("it holds " + format + ", but the formats are .npy, pictures and raw bytes."
                    + " Convert it or, to fill a buffer with its bytes as they are, write raw:@FILE");
        }
    }

    private static Tensor raw(MemorySegment content, Layout layout, TensorFactory tensors) {
        if (content.byteSize() == 0 || content.byteSize() % layout.size() != 0) {
            throw new InputException(
                    content.byteSize() == 0
                            ? "it is empty"
                            : "its " + content.byteSize() + " bytes are not a whole number of elements of "
                                    + layout.size() + " bytes");
        }
        Tensor tensor = tensors.zeros(layout, List.of(content.byteSize() / layout.size()));
        tensor.bytes().copyFrom(content);
        return tensor;
    }

    /** Any file makes sense as bytes. */
    private static boolean holdsBytes(Layout layout) {
        return layout.slots().stream().allMatch(slot -> slot.type().size() == 1);
    }

    private static boolean isNpy(String file, MemorySegment content) {
        return extension(file).equals("npy") || Npy.hasMagic(content);
    }

    private static void requirePlainNumbers(boolean mixed) {
        if (mixed) {
            throw new InputException("this struct or union has no form in a .npy file; use raw bytes");
        }
    }

    private static MemorySegment map(String file, TensorFactory tensors) throws IOException {
        try (FileChannel channel = FileChannel.open(existing(file))) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), tensors.arena());
        }
    }

    private static Path existing(String file) {
        Path path = Path.of(file);
        if (!Files.isRegularFile(path)) {
            throw new InputException(Files.exists(path) ? "it is not a regular file" : "no such file");
        }
        return path;
    }

    private static String extension(String file) {
        return file.contains(".") ? file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT) : "";
    }

    private static InputException failure(String verb, String file, Exception cause) {
        String reason = cause instanceof IOException failure
                ? FileFailures.reason(failure)
                : String.valueOf(cause.getMessage());
        return new InputException("cannot " + verb + " " + file + ": " + reason);
    }
}
