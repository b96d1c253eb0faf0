package dev.cruller.runtime.debug;

import dev.cruller.findings.files.FileFailures;
import dev.cruller.runtime.capture.DebuggerLink;
import dev.cruller.runtime.debug.value.DebugException;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The debugger's end of a {@link DebuggerLink}: a Unix socket that only this user can open. */
public final class LaunchInbox implements AutoCloseable {
    /** A launch whose program waits until this is closed. */
    public static final class Offer implements AutoCloseable {
        private final SocketChannel channel;
        private final DataInputStream in;
        private final long process;
        private final int code;
        private final String kernel;
        private final String root;
        private final boolean hasFailed;
        private boolean wasRun;

        private Offer(SocketChannel channel) throws IOException {
            this.channel = channel;
            in = new DataInputStream(Channels.newInputStream(channel));
            if (!in.readUTF().equals(DebuggerLink.GREETING)) {
                throw new IOException("another version");
            }
            process = in.readLong();
            code = in.readInt();
            kernel = in.readUTF();
            root = in.readUTF();
            hasFailed = in.readBoolean();
        }

        public long process() {
            return process;
        }

        public String kernel() {
            return kernel;
        }

        /** The same for all launches of one kernel of one program. */
        public String identity() {
            return process + " " + code + " " + kernel;
        }

        /** The folder in which the program looks for its sources. */
        public String root() {
            return root;
        }

        /** Whether it comes a second time, after a fault or a finding. */
        public boolean hasFailed() {
            return hasFailed;
        }

        /** Fetches it as a capture. */
        public void receive(Path file) {
            try {
                Channels.newOutputStream(channel).write(1);
                Files.copy(in, file);
            } catch (IOException e) {
                throw new DebugException("cannot fetch the launch of " + kernel + ": " + FileFailures.reason(e));
            }
        }

        /** Keeps it from being offered again if it fails. */
        public void markAsRun() {
            wasRun = true;
        }

        @Override
        public void close() {
            try (channel) {
                Channels.newOutputStream(channel).write(wasRun ? 1 : 0);
            } catch (IOException _) {
                // The program has ended, and needs no answer.
            }
        }
    }

    private final Path socket;
    private final ServerSocketChannel server;

    private LaunchInbox(Path socket, ServerSocketChannel server) {
        this.socket = socket;
        this.server = server;
    }

    public static LaunchInbox at(Path name) {
        Path socket = name.toAbsolutePath();
        try {
            requireFree(socket);
            ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            try {
                bind(server, socket);
            } catch (IOException e) {
                server.close();
                throw e;
            }
            return new LaunchInbox(socket, server);
        } catch (IOException e) {
            throw new DebugException("cannot listen at " + socket + ": " + FileFailures.reason(e));
        }
    }

    private static void requireFree(Path socket) throws IOException {
        if (Files.isRegularFile(socket) || Files.isDirectory(socket) || Files.isSymbolicLink(socket)) {
            throw new IOException("it exists, and is no socket");
        }
        if (Files.exists(socket)) {
            try (SocketChannel _ = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
                throw new IOException("something listens there already");
            } catch (ConnectException _) {
                // A debugger that was killed has left it behind.
            }
        }
    }

    /** The socket is made in a private folder, and gets its name only when it is private itself. */
    private static void bind(ServerSocketChannel server, Path socket) throws IOException {
        Path parent = Files.createDirectories(Objects.requireNonNull(socket.getParent()));
        Path folder = Files.createDirectory(
                parent.resolve("." + ProcessHandle.current().pid()),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Path draft = folder.resolve("s");
        try {
            server.bind(UnixDomainSocketAddress.of(draft));
            Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
            Files.move(draft, socket, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
            Files.delete(folder);
        }
    }

    /** Waits for the next launch. Null once this is closed. */
    public @Nullable Offer next() {
        while (true) {
            SocketChannel channel;
            try {
                channel = server.accept();
            } catch (IOException closed) {
                return null;
            }
            try {
                return new Offer(channel);
            } catch (IOException stranger) {
                closeQuietly(channel);
            }
        }
    }

    private static void closeQuietly(Closeable channel) {
        try {
            channel.close();
        } catch (IOException _) {
            // Nothing was written that could be lost.
        }
    }

    @Override
    public void close() {
        if (server.isOpen()) {
            closeQuietly(() -> Files.deleteIfExists(socket));
            closeQuietly(server);
        }
    }
}
