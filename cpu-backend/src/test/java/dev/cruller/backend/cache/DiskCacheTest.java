package dev.cruller.backend.cache;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cruller.frontend.Frontend;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskCacheTest {
    private static final ExternalReferences NOTHING = new ExternalReferences(Frontend.builtIns(), List.of());
    private static final long ROOM = 1 << 20;
    private static final int KEYS = 64;

    @TempDir
    Path folder;

    private record Mixed(
            boolean flag, char letter, short small, float real, double wide, long big, Object any, Set<Location> set) {}

    private record Narrow(EnumSet<Space> spaces) {}

    private static final class Node {
        Node next;
        transient int scratch = 7;
    }

    /** A process that reads and writes until it is killed, and ends by itself only if it reads a wrong value. */
    static final class Writer {
        public static void main(String[] arguments) {
            DiskCache cache = new DiskCache(Path.of(arguments[0]), ROOM, "test");
            Random random = new Random(Long.parseLong(arguments[1]));
            for (int round = 0; round < 1_000_000; round++) {
                int key = random.nextInt(KEYS);
                CacheEntry<byte[]> entry = find(cache, key);
                if (entry.found() != null && !Arrays.equals(entry.found(), valueOf(key))) {
                    System.exit(1);
                }
                entry.save(() -> valueOf(key));
                PendingWrites.finish();
                if (round == KEYS) {
                    System.out.println();
                }
            }
        }
    }

    @BeforeEach
    void needsInternals() {
        assumeTrue(DiskCache.isPossible(), "the JDK's internals are closed");
    }

    @Test
    void keepsEveryFieldAndTheIdentityOfConstants() {
        Mixed value = new Mixed(
                true,
                '\ud800',
                (short) -2,
                -0f,
                Double.MIN_VALUE,
                Long.MIN_VALUE,
                List.of(Location.NONE, Map.of(Space.LOCAL, "Büro\ud800"), -1, 5L),
                Set.of(new Location("a", 1, 2)));
        Mixed copy = (Mixed) copy(value);
        assertEquals(value, copy);
        assertSame(Location.NONE, ((List<?>) copy.any()).getFirst());
        assertTrue(copy.set().contains(new Location("a", 1, 2)));
    }

    @Test
    void keepsALongCycleButNoTransientField() {
        Node first = new Node();
        Node last = first;
        for (int i = 1; i < 100_000; i++) {
            last.next = new Node();
            last = last.next;
        }
        last.next = first;
        Node copy = (Node) copy(first);
        int length = 1;
        for (Node node = copy.next; node != copy; node = node.next) {
            length++;
        }
        assertEquals(100_000, length);
        assertEquals(0, copy.scratch);
    }

    @Test
    void refusesWhatWouldNotComeBackTheSame() {
        for (Object value : List.of(
                (Runnable) () -> {},
                MemorySegment.NULL,
                new IdentityHashMap<>(),
                new ConcurrentHashMap<>(),
                new Narrow(EnumSet.of(Space.LOCAL)))) {
            assertThrows(IllegalArgumentException.class, () -> copy(value), value.toString());
        }
    }

    @Test
    void anotherBuildOrKeyFindsNothing() {
        save(open(), 1);
        assertArrayEquals(valueOf(1), find(open(), 1).found());
        assertNull(find(open(), 2).found());
        assertNull(find(new DiskCache(folder, ROOM, "other"), 1).found());
    }

    @Test
    void aFileUnderAnotherKeysNameIsNotTaken() throws IOException {
        save(open(), 1);
        Path first = entries().getFirst();
        byte[] bytes = Files.readAllBytes(first);
        Files.delete(first);
        save(open(), 2);
        Files.write(entries().getFirst(), bytes);
        assertNull(find(open(), 2).found());
    }

    @Test
    void aDamagedEntryIsMadeAgain() throws IOException {
        save(open(), 0);
        Path file = entries().getFirst();
        byte[] whole = Files.readAllBytes(file);
        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= (byte) (1 << (at % 8));
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at), new byte[at])) {
                Files.write(file, damaged);
                assertNull(find(open(), 0).found());
            }
        }
        save(open(), 0);
        assertArrayEquals(whole, Files.readAllBytes(file));
    }

    @Test
    void staysWithinItsRoomAndKeepsWhatIsUsed() throws IOException {
        save(open(), 0);
        for (int key = 1; key < 3 * KEYS; key++) {
            for (Path file : entries()) {
                file.toFile().setLastModified(file.toFile().lastModified() - 1000);
            }
            assertNotNull(find(open(), 0).found());
            save(open(), key);
            assertTrue(size() <= ROOM, size() + " bytes");
        }
        assertNull(find(open(), 1).found());
    }

    @Test
    void aFolderThatHasGoneCostsOnlyTime() {
        DiskCache cache = new DiskCache(folder.resolve("gone"), ROOM, "test");
        save(cache, 1);
        assertNull(find(cache, 1).found());
    }

    @Test
    @Tag("slow")
    void eightProcessesShareItAndMayBeKilled() throws Exception {
        List<Process> writers = new ArrayList<>();
        try {
            while (writers.size() < 8) {
                writers.add(new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
                                "-cp",
                                System.getProperty("java.class.path")
                                        + File.pathSeparator
                                        + System.getProperty("jdk.module.path", ""),
                                Writer.class.getName(),
                                folder.toString(),
                                String.valueOf(writers.size()))
                        .start());
            }
            for (Process writer : writers) {
                assertEquals('\n', writer.getInputStream().read());
            }
            for (Process writer : writers) {
                assertTrue(writer.isAlive(), "a process read a wrong value");
                writer.destroyForcibly().waitFor();
            }
        } finally {
            writers.forEach(Process::destroyForcibly);
        }
        int kept = 0;
        for (int key = 0; key < KEYS; key++) {
            if (find(open(), key).found() instanceof byte[] value) {
                assertArrayEquals(valueOf(key), value);
                kept++;
            }
        }
        assertTrue(kept > 0);
        assertTrue(size() < 2 * ROOM, size() + " bytes");
    }

    private static Object copy(Object value) {
        return GraphReader.read(GraphWriter.graph(value, NOTHING), 0, NOTHING);
    }

    private DiskCache open() {
        return new DiskCache(folder, ROOM, "test");
    }

    private static CacheEntry<byte[]> find(DiskCache cache, int key) {
        return cache.find(List.of(key), byte[].class, NOTHING, _ -> true);
    }

    private static void save(DiskCache cache, int key) {
        find(cache, key).save(() -> valueOf(key));
        PendingWrites.finish();
    }

    private static byte[] valueOf(int key) {
        byte[] value = new byte[20 + key % KEYS * 1000];
        new Random(key).nextBytes(value);
        return value;
    }

    private List<Path> entries() {
        return Arrays.stream(folder.toFile().listFiles((_, name) -> !name.equals("tally")))
                .map(File::toPath)
                .toList();
    }

    private long size() {
        return entries().stream().mapToLong(file -> file.toFile().length()).sum();
    }
}
