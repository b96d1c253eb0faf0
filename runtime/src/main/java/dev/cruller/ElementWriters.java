package dev.cruller;

import dev.cruller.findings.files.FileNames;
import dev.cruller.runtime.capture.LaunchHistory;
import dev.cruller.runtime.checking.Scope;
import dev.cruller.runtime.debug.WriterSearch;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Leads from an element that a test holds to the launch that wrote it. */
final class ElementWriters {
    private ElementWriters() {}

    static Optional<String> save(Object values, int index, String name) {
        WriterSearch.Element element = element(values, index);
        if (!(Scope.current() instanceof Scope scope)) {
            return Optional.empty();
        }
        List<LaunchHistory.Entry> launches = scope.latestLaunches();
        Path folder = Objects.requireNonNullElseGet(scope.settings().captureFolder(), ElementWriters::buildFolder);
        return Optional.of(WriterSearch.save(launches, element, folder.resolve(name + ".capture")))
                .filter(text -> !text.isEmpty());
    }

    private static WriterSearch.Element element(Object values, int index) {
        if (values instanceof Buffer<?> buffer) {
            byte[] bytes = buffer.as(ElementType.RAW).read();
            return element(
                    MemorySegment.ofArray(bytes),
                    buffer.unwrap().bytes().address() + buffer.byteOffset(),
                    index,
                    buffer.type().byteSize());
        }
        if (values instanceof Image image) {
            MemorySegment texels = image.unwrap().bytes();
            return element(
                    MemorySegment.ofArray(image.read(ElementType.RAW)),
                    texels.byteSize() == image.byteSize() ? texels.address() : 0,
                    index,
                    image.format().pixelBytes());
        }
        for (ElementType<?> type : ElementType.PRIMITIVES) {
            if (type.arrayType().isInstance(values)) {
                return element(encode(type, values), 0, index, type.byteSize());
            }
        }
        throw new IllegalArgumentException(
                "it takes a Buffer, an Image or an array of numbers, not " + Values.describe(values));
    }

    private static WriterSearch.Element element(MemorySegment all, long address, int index, long size) {
        return new WriterSearch.Element(all, address, Objects.checkIndex(index, all.byteSize() / size) * size, size);
    }

    private static <A> MemorySegment encode(ElementType<A> type, Object array) {
        return type.encode(type.arrayType().cast(array));
    }

    /** Where Maven or Gradle would clean it up. */
    private static Path buildFolder() {
        boolean isGradle =
                Files.isDirectory(FileNames.absolute("build")) && !Files.isDirectory(FileNames.absolute("target"));
        return FileNames.absolute((isGradle ? "build" : "target") + "/cruller-captures");
    }
}
