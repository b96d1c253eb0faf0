package dev.cruller.abi.route;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.host.Libc;
import dev.cruller.abi.table.EntryPoint;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A library that takes the name of the OpenCL loader in this process, so that JOCL, Aparapi and JavaCPP bind to it. Its
 * functions jump straight to the system's loader, or to a {@link Router}.
 */
@SuppressWarnings("restricted")
final class LoaderStandIn {
    private static final String NAME = "libOpenCL.so.1";
    private static final List<EntryPoint> EXPORTED = Stream.of(EntryPoint.values())
            .filter(entry -> !entry.symbolVersion().isEmpty())
            .toList();

    private final MemorySegment table;
    private final Router router = new Router(this::inSystem);
    private volatile @Nullable SymbolLookup system;
    private boolean hasRouted;

    private LoaderStandIn(MemorySegment table, @Nullable SymbolLookup system) {
        this.table = table.reinterpret((long) Long.BYTES * EXPORTED.size());
        this.system = system;
        route(false);
    }

    /** @throws IOException with the reason, as the end of a sentence about the bindings */
    static LoaderStandIn load() throws IOException {
        JumpLibrary.Processor processor =
                switch (System.getProperty("os.name") + " " + System.getProperty("os.arch")) {
                    case "Linux amd64" -> JumpLibrary.Processor.X86_64;
                    case "Linux aarch64" -> JumpLibrary.Processor.AARCH64;
                    default -> throw new IOException("this is not Linux on x86-64 or AArch64");
                };
        // A name belongs to the first library that has it. So the system's is found, let go, and opened again by path.
        String system = systemLoaderPath();
        if (isLoaded(NAME)) {
            throw new IOException("the system's " + NAME + " was loaded before the tests began");
        }
        SequencedMap<String, String> functions = new LinkedHashMap<>();
        EXPORTED.forEach(entry -> functions.put(entry.name(), "OPENCL_" + entry.symbolVersion()));
        Path file = Files.createTempFile("cruller-", ".so");
        try {
            Files.write(file, JumpLibrary.bytes(processor, NAME, functions));
            MemorySegment table = open(file.toString()).findOrThrow(JumpLibrary.TABLE);
            return new LoaderStandIn(table, system == null ? null : open(system));
        } catch (IllegalArgumentException e) {
            throw new IOException("no library can be loaded from " + file.getParent(), e);
        } finally {
            Files.delete(file);
        }
    }

    /** A function that the system's loader lacks always goes to the router, which has an error code for it. */
    void route(boolean on) {
        hasRouted |= on;
        for (int i = 0; i < EXPORTED.size(); i++) {
            EntryPoint entry = EXPORTED.get(i);
            boolean routed = on || system == null || (hasRouted && Router.namesAPlatform(entry));
            long direct = routed ? 0 : inSystem(entry.name());
            table.setAtIndex(JAVA_LONG, i, direct == 0 ? router.address(entry) : direct);
        }
    }

    private long inSystem(String function) {
        SymbolLookup loader = system;
        if (loader == null) {
            system = loader = bundledLoader();
        }
        return loader == null
                ? 0
                : loader.find(function).map(MemorySegment::address).orElse(0L);
    }

    /** JavaCPP brings a loader of its own, which it would have used. */
    private static @Nullable SymbolLookup bundledLoader() {
        try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"), ISO_8859_1)) {
            return mappings.filter(line -> line.endsWith("/" + NAME))
                    .findFirst()
                    .map(line -> open(line.substring(line.indexOf('/'))))
                    .orElse(null);
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }

    private static @Nullable String systemLoaderPath() {
        try (Arena arena = Arena.ofConfined()) {
            long function = SymbolLookup.libraryLookup(NAME, arena)
                    .findOrThrow("clGetPlatformIDs")
                    .address();
            // Dl_info, which starts with the library's path.
            MemorySegment info = arena.allocate(JAVA_LONG, 4);
            Libc.call("dladdr", function, info.address());
            return HostMemory.readString(info.get(JAVA_LONG, 0));
        } catch (IllegalArgumentException none) {
            return null;
        }
    }

    private static boolean isLoaded(String library) {
        int lazyAndOnlyIfLoaded = 1 | 4;
        try (Arena arena = Arena.ofConfined()) {
            return Libc.call("dlopen", arena.allocateFrom(library).address(), lazyAndOnlyIfLoaded) != 0;
        }
    }

    private static SymbolLookup open(String path) {
        return SymbolLookup.libraryLookup(path, Arena.global());
    }
}
