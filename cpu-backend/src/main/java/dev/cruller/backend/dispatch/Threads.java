package dev.cruller.backend.dispatch;

import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.ir.build.AddressLimit;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The back end's threads. All are daemons, and end when idle. */
public final class Threads {
    /** The passes recurse as deep as the source nests. A stack costs memory only as far as it is used. */
    private static final long COMPILER_STACK = AddressLimit.stack(1L << 30);

    private static final Executor COMPILERS =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), task -> {
                Thread thread = new Thread(null, task, "cruller-compiler", COMPILER_STACK, false);
                thread.setDaemon(true);
                return thread;
            });

    /** Made on first use, so that small launches never pay for it. */
    private static final class Workers {
        static final ForkJoinPool POOL = new ForkJoinPool(
                Runtime.getRuntime().availableProcessors(),
                pool -> {
                    ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
                    thread.setName("cruller-worker-" + thread.getPoolIndex());
                    return thread;
                },
                null,
                true);
    }

    private Threads() {}

    /** Runs a task on another thread, and soonest on one that has just ended another. */
    static void work(Runnable task) {
        if (SpinningThreads.offer(task)) {
            return;
        }
        Workers.POOL.execute(() -> {
            for (Runnable next = task; next != null; next = SpinningThreads.await()) {
                next.run();
            }
        });
    }

    public static <T> CompletableFuture<T> startCompiling(Supplier<T> task) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return task.get();
                    } catch (RuntimeException | Error e) {
                        throw NoCodeException.of(e);
                    }
                },
                COMPILERS);
    }

    /** Runs a task on a thread with a known stack, and waits for it. */
    public static <T> T compile(Supplier<T> task) {
        return await(startCompiling(task));
    }

    static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw rethrow(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** Throws on this thread what another one caught. */
    static RuntimeException rethrow(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        throw failure instanceof RuntimeException exception ? exception : new IllegalStateException(failure);
    }
}
