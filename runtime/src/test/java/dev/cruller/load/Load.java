package dev.cruller.load;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.Buffer;
import dev.cruller.Code;
import dev.cruller.Context;
import dev.cruller.ElementType;
import dev.cruller.Event;
import dev.cruller.Kernel;
import dev.cruller.Program;
import dev.cruller.Queue;
import dev.cruller.Range;
import dev.cruller.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.JMException;

/**
 * Makes and frees objects, and launches small kernels from several threads, in rounds. After each it prints a row with
 * what the JVM uses. Its arguments are the numbers of cycles and of launches.
 */
final class Load {
    static final int ROUNDS = 10;

    private static final int THREADS = 8;
    private static final int ITEMS = 64;

    private Load() {}

    public static void main(String[] arguments) throws InterruptedException, ExecutionException, JMException {
        int cycles = Integer.parseInt(arguments[0]) / ROUNDS;
        int launches = Integer.parseInt(arguments[1]) / ROUNDS / THREADS;
        System.out.println(Stream.of(Usage.values()).map(Usage::name).collect(Collectors.joining("\t")));
        try (Context context = Context.create(Settings.defaults());
                ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            Kernel count = context.build("kernel void count(global int *a) { a[get_global_id(0)]++; }")
                    .kernel("count");
            for (int round = 0; round < ROUNDS; round++) {
                for (int i = 0; i < cycles; i++) {
                    cycle(context, round * cycles + i);
                }
                List<Future<?>> running = new ArrayList<>();
                for (int thread = 0; thread < THREADS; thread++) {
                    boolean shared = thread % 2 == 0;
                    running.add(threads.submit(() -> launch(context, count, launches, shared)));
                }
                for (Future<?> thread : running) {
                    thread.get();
                }
                printUsage();
            }
        }
    }

    /** Every source differs. One cycle in four makes a platform and a context too, and one in sixteen gets vector code. */
    private static void cycle(Context lasting, int number) {
        if (number % 4 != 0) {
            buildAndRun(lasting, number);
            return;
        }
        try (Context context = Context.create(Settings.defaults()
                .code(number % 16 == 0 ? Code.VECTOR : Code.AUTO)
                .timeLimit(Duration.ofHours(1)))) {
            buildAndRun(context, number);
        }
    }

    private static void buildAndRun(Context context, int number) {
        String source =
                "constant int step[2] = {1, %d}; kernel void k(global int *a) { int i = get_global_id(0); a[i] = i + step[i & 1]; }"
                        .formatted(number);
        try (Program program = context.build(source);
                Queue queue = context.newQueue();
                Buffer<int[]> buffer = context.allocate(ElementType.INT, 32 << 10)) {
            queue.launch(program.kernel("k"), Range.of(ITEMS), buffer).await();
            assertEquals(ITEMS - 1 + number, buffer.slice(0, ITEMS).read()[ITEMS - 1]);
        }
    }

    /** Half of the threads wait for each launch on one queue, and the others fill queues of their own. */
    private static void launch(Context context, Kernel count, int launches, boolean shared) {
        try (Queue own = context.newQueue();
                Buffer<int[]> buffer = context.buffer(new int[ITEMS])) {
            for (int i = 1; i <= launches; i++) {
                Event launched = (shared ? context.queue() : own).launch(count, Range.of(ITEMS), buffer);
                if (shared || i % 100 == 0) {
                    launched.await();
                }
            }
            own.finish();
            assertEquals(launches, buffer.read()[ITEMS - 1]);
        }
    }

    private static void printUsage() throws JMException {
        System.gc();
        List<String> row = new ArrayList<>();
        for (Usage usage : Usage.values()) {
            row.add(Long.toString(usage.measure()));
        }
        System.out.println(String.join("\t", row));
    }
}
