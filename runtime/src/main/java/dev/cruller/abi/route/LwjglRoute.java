package dev.cruller.abi.route;

import dev.cruller.abi.Upcalls;
import dev.cruller.abi.table.EntryPoint;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opencl.CL;
import org.lwjgl.system.APIUtil;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.FunctionProviderLocal;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.SharedLibrary;

/** Puts a {@link Router} between LWJGL and the OpenCL that it had, which it gets back when routing ends. */
final class LwjglRoute implements FunctionProviderLocal {
    private static final LwjglRoute ALONE = new LwjglRoute(null);
    private static boolean hasLooked;

    private final @Nullable FunctionProviderLocal other;
    private final Router router;
    private boolean on;

    private LwjglRoute(@Nullable FunctionProviderLocal other) {
        this.other = other;
        this.router = new Router(name -> other == null ? 0 : other.getFunctionAddress(name));
    }

    static void turnOn() {
        FunctionProviderLocal provider = hasLooked ? provider() : firstProvider();
        hasLooked = true;
        if (provider instanceof SharedLibrary library) {
            // CL.destroy() closes the library, so it is opened once more.
            APIUtil.apiCreateLibrary(Objects.requireNonNullElse(library.getPath(), library.getName()));
        }
        (provider instanceof LwjglRoute route ? route : provider == null ? ALONE : new LwjglRoute(provider))
                .install(true);
    }

    /** A provider that the tests have put in since then stays. */
    static void turnOff() {
        if (provider() instanceof LwjglRoute route) {
            route.install(false);
        }
    }

    /** LWJGL asks for the addresses only when it is given a provider. */
    private void install(boolean routing) {
        on = routing;
        CL.destroy();
        if (on || other != null) {
            CL.create(this);
        }
    }

    /** Loads the system's library as the class {@code CL} does by itself, but a failure there would ruin that class. */
    private static @Nullable FunctionProviderLocal firstProvider() {
        Boolean explicit = Configuration.OPENCL_EXPLICIT_INIT.get();
        Configuration.OPENCL_EXPLICIT_INIT.set(true);
        try {
            if (provider() == null && !Boolean.TRUE.equals(explicit)) {
                CL.create();
            }
            return provider();
        } catch (LinkageError | RuntimeException noOpenCl) {
            return null;
        } finally {
            Configuration.OPENCL_EXPLICIT_INIT.set(explicit);
        }
    }

    private static @Nullable FunctionProviderLocal provider() {
        try {
            return CL.getFunctionProvider();
        } catch (IllegalStateException none) {
            return null;
        }
    }

    @Override
    public long getFunctionAddress(ByteBuffer name) {
        EntryPoint entry = EntryPoint.named(text(name));
        if (entry != null && (on || Router.namesAPlatform(entry))) {
            return router.address(entry);
        }
        return other == null ? 0 : other.getFunctionAddress(name);
    }

    @Override
    public long getFunctionAddress(long platform, ByteBuffer name) {
        return other == null || Router.isCrullers(platform, Router.scope())
                ? Upcalls.address(text(name))
                : other.getFunctionAddress(platform, name);
    }

    private static String text(ByteBuffer name) {
        return MemoryUtil.memASCII(MemoryUtil.memAddress(name));
    }
}
