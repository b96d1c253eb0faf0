package dev.cruller.runtime.scheduling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The commands of a context under the setting {@code schedule}. Ready ones are held back until the host needs one, and
 * then go one at a time by ranks drawn from the seed. So the order follows from the seed and the host's calls, and not
 * from the timing of threads. The scheduler's lock guards it.
 */
final class ShuffledSchedule {
    /** A host may wait in ways that cannot be seen, such as by reading fine-grain SVM. */
    private static final long PATIENCE_NANOS = 1_000_000_000;
    /** A host that has added a callback is likely to be waiting for it. */
    private static final long CALLBACK_PATIENCE_NANOS = 10_000_000;

    private final SplittableRandom ranks;
    private final PriorityQueue<ClEvent> held = new PriorityQueue<>(Comparator.comparingLong(command -> command.rank));
    private final List<ClEvent> wanted = new ArrayList<>();
    private @Nullable ClEvent running;
    private final Set<ClEvent> withCallbacks = new HashSet<>();
    private long idleSince;
    private boolean draining;

    ShuffledSchedule(long seed) {
        ranks = new SplittableRandom(seed);
    }

    long nextRank() {
        return ranks.nextLong();
    }

    void hold(ClEvent command) {
        if (held.isEmpty() && running == null) {
            idleSince = System.nanoTime();
        }
        command.held = true;
        held.add(command);
    }

    boolean holdsAny() {
        return !held.isEmpty();
    }

    /** Lets commands go until an event has ended. */
    void want(ClEvent event) {
        if (!event.hasEnded() && !wanted.contains(event)) {
            wanted.add(event);
        }
    }

    void expectCallback(ClEvent event) {
        if (!event.hasEnded()) {
            withCallbacks.add(event);
        }
    }

    void ended(ClEvent event) {
        wanted.remove(event);
        withCallbacks.remove(event);
        if (event.equals(running)) {
            running = null;
            idleSince = System.nanoTime();
        }
    }

    /** Gives up waiting for the host, if it has been away for too long. */
    void tick() {
        draining |= running == null
                && System.nanoTime() - idleSince > (withCallbacks.isEmpty() ? PATIENCE_NANOS : CALLBACK_PATIENCE_NANOS);
    }

    /** The command whose turn has come, if there is one. */
    @Nullable
    ClEvent next() {
        if (running != null || (wanted.isEmpty() && !draining)) {
            return null;
        }
        running = held.poll();
        if (running == null) {
            draining = false;
        } else {
            running.held = false;
        }
        return running;
    }
}
