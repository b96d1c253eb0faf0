package dev.cruller.runtime.checking;

import dev.cruller.findings.Check;
import dev.cruller.runtime.checking.CommandGraph.Node;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Allocation;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.memory.DeviceMemory;
import dev.cruller.runtime.memory.HostPages;
import dev.cruller.runtime.scheduling.ClEvent;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The host's memory while transfers use it. What a command reads for the host arrives only once the host may rely on
 * it, and what a command takes from the host must not change until then. The lock of {@link CommandChecks} guards it.
 */
final class PendingTransfers {
    /** Beyond these, data arrives early and sources go unchecked. */
    private static final int MOST_TRANSFERS = 1024;

    private static final long MOST_BYTES = 256 << 20;

    private final HostFindings findings;

    /** In the order in which their commands ran. */
    private final Map<TrackedCommand, Copy> deliveries = new LinkedHashMap<>();

    private final Map<TrackedCommand, Copy> sources = new LinkedHashMap<>();
    private long bytes;

    /** Some of the host's memory, with what it is to hold or has held. */
    private record Copy(Box host, Allocation room) {
        Box kept() {
            return Box.packed(room.bytes(), host.size());
        }

        boolean overlaps(MemorySegment other) {
            return host.bytes().asOverlappingSlice(other).isPresent();
        }
    }

    PendingTransfers(HostFindings findings) {
        this.findings = findings;
    }

    /** Where a command is to put what it has for the host: aside until the host has seen it end, if it is not waiting. */
    Box targetFor(Node node, Box host) {
        claim(host.bytes());
        if (node.isAwaited() || !(setAside(host) instanceof Copy copy)) {
            return host;
        }
        deliveries.put(node.command, copy);
        return copy.kept();
    }

    /** From now on the host must leave alone what a command takes from it. */
    void watch(TrackedCommand command, Box host) {
        if (!sources.containsKey(command) && HostPages.areThere(host.bytes()) && setAside(host) instanceof Copy copy) {
            host.copyTo(copy.kept());
            sources.put(command, copy);
        }
    }

    /** A command is about to read some of the host's memory, and so needs what earlier ones have read into it. */
    void deliver(MemorySegment host) {
        select(deliveries, (_, copy) -> copy.overlaps(host)).forEach(this::deliver);
    }

    /** Cruller itself is about to change some of the host's memory, or to lose sight of it. */
    void claim(MemorySegment host) {
        deliver(host);
        select(sources, (_, copy) -> copy.overlaps(host)).forEach(this::verify);
    }

    /** A command has written some memory itself, outside the lock, so copies that were taken meanwhile prove nothing. */
    void written(TrackedCommand command, MemorySegment target) {
        if (!deliveries.containsKey(command)) {
            select(sources, (_, copy) -> copy.overlaps(target))
                    .forEach(other -> free(Objects.requireNonNull(sources.remove(other))));
        }
    }

    /** The host knows that some commands have ended. */
    void seen(List<Node> nodes) {
        if (deliveries.isEmpty() && sources.isEmpty()) {
            return;
        }
        Set<TrackedCommand> commands = nodes.stream().map(node -> node.command).collect(Collectors.toSet());
        commands.forEach(this::verify);
        select(deliveries, (command, _) -> commands.contains(command)).forEach(this::deliver);
    }

    /** Stops watching a command's source, and reports if the host has changed it. */
    void verify(TrackedCommand command) {
        if (!(sources.remove(command) instanceof Copy copy)) {
            return;
        }
        long change = isThere(command, copy) ? copy.host().mismatch(copy.kept()) : -1;
        if (change >= 0) {
            findings.add(
                    Check.HOST_MEMORY,
                    command,
                    ObjectNames.HOST,
                    command.work instanceof Command.Unmap
                            ? "the host has written at offset " + change + " of a mapping after it enqueued the unmap"
                            : "the host has changed offset " + change + " of the source of " + command.name()
                                    + " without waiting for its end");
        }
        free(copy);
    }

    /** The context is gone, so the host can wait for nothing more. */
    void clear() {
        for (Map<TrackedCommand, Copy> copies : List.of(deliveries, sources)) {
            copies.values().forEach(this::free);
            copies.clear();
        }
    }

    private void deliver(TrackedCommand command) {
        // One that is running has not yet filled its room. Nothing orders it with whoever asks.
        if (!command.hasRun || !(deliveries.remove(command) instanceof Copy copy)) {
            return;
        }
        select(sources, (_, source) -> source.overlaps(copy.host().bytes())).forEach(this::verify);
        if (isThere(command, copy)) {
            copy.kept().copyTo(copy.host());
        }
        free(copy);
    }

    private boolean isThere(TrackedCommand command, Copy copy) {
        if (ClEvent.hostIsLeaving()) {
            return false;
        }
        if (HostPages.areThere(copy.host().bytes())) {
            return true;
        }
        findings.add(
                Check.HOST_MEMORY,
                command,
                ObjectNames.HOST,
                "the host has freed the memory of " + command.name() + " without waiting for its end");
        return false;
    }

    private @Nullable Copy setAside(Box host) {
        long size = host.size().product();
        if (size == 0
                || size > MOST_BYTES - bytes
                || deliveries.size() + sources.size() >= MOST_TRANSFERS
                || !(DeviceMemory.allocateOnHost(size) instanceof Allocation room)) {
            return null;
        }
        bytes += size;
        return new Copy(host, room);
    }

    private void free(Copy copy) {
        bytes -= copy.room().bytes().byteSize();
        DeviceMemory.freeOnHost(copy.room());
    }

    private static List<TrackedCommand> select(
            Map<TrackedCommand, Copy> copies, BiPredicate<TrackedCommand, Copy> wanted) {
        List<TrackedCommand> selected = new ArrayList<>();
        copies.forEach((command, copy) -> {
            if (wanted.test(command, copy)) {
                selected.add(command);
            }
        });
        return selected;
    }
}
