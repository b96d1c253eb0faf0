package dev.cruller.runtime.checking;

import dev.cruller.findings.Check;
import dev.cruller.runtime.checking.CommandGraph.Node;
import dev.cruller.runtime.checking.HostFindings.Remark;
import dev.cruller.runtime.site.CallSite;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Finds a host that depends on commands which it has not flushed. A driver need not start those, so to the host they
 * stay queued here too, and their callbacks are held back. Only a host that is then seen to wait gets a finding, and
 * with it what it waits for. The lock of {@link CommandChecks} guards it.
 */
final class MissingFlushes {
    /** A host that asks this often, or at least thrice over the patience, and enqueues nothing meanwhile, is waiting. */
    private static final int IDLE_POLLS = 50;

    private static final int SLOW_POLLS = 3;

    /** A host that keeps enqueueing may be waiting too, and must not hang. */
    private static final int MOST_POLLS = 1000;

    private static final Duration PATIENCE = Duration.ofSeconds(1);

    /** For how long a thread's use of the processor is measured, and how soon a callback that it awaits wakes it. */
    private static final Duration GLANCE = Duration.ofMillis(300);

    private static final Executor BACKGROUND = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("cruller-callbacks-", 1)
            .daemon()
            .inheritInheritableThreadLocals(false)
            .factory());

    private final Object lock;
    private final HostFindings findings;
    private final Map<Node, Polls> polls = new WeakHashMap<>();
    private final List<HeldCallback> held = new ArrayList<>();
    private @Nullable Sleeper sleeper;
    private long enqueues;
    private long lastCall;

    private static final class Polls {
        int all;
        int idle;
        long idleSince;
        long enqueues = -1;
    }

    private record HeldCallback(Node node, Thread thread, CallSite site, Runnable register) {}

    /** A thread that did nothing while its callback was held back, and when the callback was let go. */
    private record Sleeper(HeldCallback callback, Node unflushed, long wokenAt) {}

    MissingFlushes(Object lock, HostFindings findings) {
        this.lock = lock;
        this.findings = findings;
    }

    void enqueued() {
        enqueues++;
    }

    /** The host makes a call. A thread that slept until just after its callback came was waiting for that. */
    void called() {
        lastCall = System.nanoTime();
        if (sleeper instanceof Sleeper(HeldCallback callback, Node unflushed, long wokenAt)
                && callback.thread().equals(Thread.currentThread())) {
            sleeper = null;
            if (lastCall - wokenAt < GLANCE.toNanos()) {
                report(callback.node(), unflushed, callback.site(), "the host waits for a callback of");
            }
        }
    }

    /** The host blocks until a command has ended, which has flushed that command's own queue. */
    void awaiting(Node node) {
        // Another thread may be about to flush what it has enqueued.
        if (node.firstUnflushed() instanceof Node unflushed && unflushed.thread.equals(Thread.currentThread())) {
            report(node, unflushed, CallSite.here(), "the host waits for");
        }
        node.assumeFlushed();
    }

    /** Says whether the host may learn the command's true status. */
    boolean polled(Node node) {
        if (!(node.firstUnflushed() instanceof Node unflushed)) {
            return true;
        }
        Polls asked = polls.computeIfAbsent(node, _ -> new Polls());
        if (asked.enqueues != enqueues) {
            asked.enqueues = enqueues;
            asked.idle = 0;
            asked.idleSince = System.nanoTime();
        }
        asked.idle++;
        boolean waits = asked.idle >= IDLE_POLLS
                || (asked.idle >= SLOW_POLLS && System.nanoTime() - asked.idleSince > PATIENCE.toNanos());
        if (!waits && ++asked.all < MOST_POLLS) {
            return false;
        }
        if (waits && unflushed.thread.equals(Thread.currentThread())) {
            report(node, unflushed, CallSite.here(), "the host keeps asking for the status of");
        }
        node.assumeFlushed();
        releaseInBackground();
        return true;
    }

    /** Says whether it keeps the callback until its command has been flushed. */
    boolean hold(Node node, Runnable register) {
        if (node.firstUnflushed() == null) {
            return false;
        }
        HeldCallback callback = new HeldCallback(node, Thread.currentThread(), CallSite.here(), register);
        if (held.isEmpty()) {
            watch(callback);
        }
        held.add(callback);
        return true;
    }

    /** Takes the callbacks whose commands have now been flushed. */
    List<Runnable> release() {
        List<Runnable> due = new ArrayList<>();
        held.removeIf(callback -> callback.node().firstUnflushed() == null && due.add(callback.register()));
        if (!due.isEmpty() && !held.isEmpty()) {
            watch(held.getFirst());
        }
        return due;
    }

    /** A host does not expect a callback within a call that does not block, and may hold a lock that it takes. */
    void releaseInBackground() {
        List<Runnable> due = release();
        if (!due.isEmpty()) {
            BACKGROUND.execute(() -> due.forEach(Runnable::run));
        }
    }

    private void watch(HeldCallback oldest) {
        CompletableFuture.delayedExecutor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS, BACKGROUND)
                .execute(() -> losePatience(oldest));
    }

    private void losePatience(HeldCallback oldest) {
        synchronized (lock) {
            if (!held.contains(oldest)) {
                return;
            }
        }
        boolean sleeps = sleeps(oldest.thread());
        synchronized (lock) {
            if (sleeps
                    && System.nanoTime() - lastCall > PATIENCE.toNanos()
                    && oldest.node().firstUnflushed() instanceof Node unflushed) {
                sleeper = new Sleeper(oldest, unflushed, System.nanoTime());
            }
            held.forEach(callback -> callback.node().assumeFlushed());
            releaseInBackground();
        }
    }

    /** A thread that computes, or builds a program, has something else to do than to wait. */
    private static boolean sleeps(Thread thread) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long before = threads.getThreadCpuTime(thread.threadId());
        try {
            Thread.sleep(GLANCE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return threads.getThreadCpuTime(thread.threadId()) - before < GLANCE.toNanos() / 20;
    }

    private void report(Node needed, Node unflushed, CallSite site, String deed) {
        TrackedCommand command = unflushed.command;
        String description = deed + " " + needed.command.name()
                + (needed.equals(unflushed)
                        ? ", but has not flushed its queue"
                        : ", which needs a command of another queue that was never flushed");
        findings.add(
                Check.FLUSH,
                needed.command.scope,
                site,
                needed.command.kernel(),
                "command queue",
                description,
                new Remark(command.site, command.name() + " was enqueued here, and no flush followed"));
    }
}
