package dev.cruller.runtime.capture;

import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.Launch;
import dev.cruller.findings.files.FileFailures;
import dev.cruller.runtime.command.Command;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Offers one launch to a debugger in another process, which debugs a copy while this one waits. The debugger listens on
 * a Unix socket, and each offer is a connection of its own:
 *
 * <ol>
 *   <li>The host sends {@link #GREETING}, its process id, a number for the program, the kernel's name, the root of its
 *       sources, and whether the launch has failed already.
 *   <li>The debugger answers whether it wants the launch. If so, the host sends it as a capture, and ends its output.
 *   <li>When it has done, the debugger answers whether it ran the launch.
 * </ol>
 */
public final class DebuggerLink {
    public static final String GREETING = "cruller-launch-1";

    private static final long POLL_NANOS = 100_000_000;

    /** A process waits only for its first debugger, and runs freely once that has left. */
    private static final Set<Path> MET = ConcurrentHashMap.newKeySet();

    private final Path socket;
    private final Command.KernelLaunch command;
    private final Cancellation cancellation;
    private final Consumer<String> messages;
    private @Nullable SavedLaunch saved;

    /** Offers a launch that is about to run. */
    public DebuggerLink(Path socket, Command.KernelLaunch command, Launch launch, Consumer<String> messages) {
        this.socket = socket;
        this.command = command;
        this.cancellation = launch.cancellation();
        this.messages = messages;
        offer(launch);
    }

    /** Offers it again now that it has failed, unless the debugger has run it. */
    public void offerFailure() {
        if (saved != null) {
            offer(null);
        }
    }

    private void offer(@Nullable Launch upcoming) {
        try (SocketChannel channel = connect()) {
            if (channel == null) {
                return;
            }
            if (upcoming != null) {
                saved = new SavedLaunch(command, upcoming.checking(), SavedLaunch.HEAP);
            }
            cancellation.onRequest(() -> hangUp(channel));
            if (converse(channel, upcoming == null)) {
                saved = null;
            }
        } catch (IOException | InvalidPathException | OutOfMemoryError e) {
            boolean isFirst = MET.add(socket);
            if (isFirst || e instanceof OutOfMemoryError) {
                messages.accept("cannot hand the launch to the debugger at " + socket + ": "
                        + (e instanceof IOException failure ? FileFailures.reason(failure) : e.getMessage()));
            }
        }
    }

    private boolean converse(SocketChannel channel, boolean hasFailed) throws IOException {
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
        InputStream in = Channels.newInputStream(channel);
        out.writeUTF(GREETING);
        out.writeLong(ProcessHandle.current().pid());
        out.writeInt(System.identityHashCode(command.variant().code()));
        out.writeUTF(command.kernel().signature().name());
        out.writeUTF(command.kernel()
                .context()
                .settings()
                .checks()
                .repository()
                .root()
                .toString());
        out.writeBoolean(hasFailed);
        out.flush();
        if (in.read() != 1) {
            return false;
        }
        Objects.requireNonNull(saved).write(out, "it was handed to a debugger", Map.of());
        channel.shutdownOutput();
        return in.read() == 1;
    }

    private @Nullable SocketChannel connect() throws IOException {
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of(socket);
        for (boolean hasSaidSo = false;
                !cancellation.isRequested() && !Thread.currentThread().isInterrupted();
                hasSaidSo = true) {
            if (Files.exists(socket)) {
                requireOwn();
                try {
                    SocketChannel channel = SocketChannel.open(address);
                    MET.add(socket);
                    return channel;
                } catch (ConnectException _) {
                    // A debugger that was killed has left it behind.
                }
            }
            if (MET.contains(socket)) {
                break;
            }
            if (!hasSaidSo) {
                messages.accept("kernel " + command.kernel().signature().name() + " waits for a debugger to attach at "
                        + socket);
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        return null;
    }

    /** In a shared folder, another user could make the socket first and get this program's data. */
    private void requireOwn() throws IOException {
        String owner = Files.getOwner(socket).getName();
        if (!ProcessHandle.current().info().user().map(owner::equals).orElseGet(() -> owner.matches("\\d+"))) {
            throw new IOException("it belongs to " + owner);
        }
        if (Files.isRegularFile(socket) || Files.isDirectory(socket)) {
            throw new IOException("it is no socket");
        }
    }

    private static void hangUp(SocketChannel channel) {
        try {
            channel.close();
        } catch (IOException _) {
            // The launch goes on, and fails as cancelled.
        }
    }
}
