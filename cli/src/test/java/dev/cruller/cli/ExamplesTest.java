package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the command at the top of each example, and checks its results by arithmetic of its own. */
@Tag("slow")
class ExamplesTest extends CommandFixture {
    private static final Path ROOT = Path.of("..");

    @Test
    void saxpy() throws IOException {
        assertEquals("y = [1.0, 3.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0]", runCommandIn("examples/saxpy.cl"));
    }

    @Test
    void theReadmeShowsTrueOutput() throws IOException {
        String readme = Files.readString(ROOT.resolve("README.md"));
        assertTrue(readme.contains(runCommandIn("README.md")));
        String fault = Result.of("run", "../examples/saxpy.cl", "--global", "8", "a=2", "x=range", "y=fill:1:7")
                .err();
        assertTrue(readme.contains(fault.substring(fault.indexOf("saxpy.cl")).strip()), fault);
    }

    @Test
    void sum() throws IOException {
        assertEquals("total = [" + 4095 * 4096 / 2 + "]", runCommandIn("examples/sum.cl"));
    }

    @Test
    void matmul() throws IOException {
        runCommandIn("examples/matmul.cl");
        byte[] file = Files.readAllBytes(folder.resolve("product.npy"));
        FloatBuffer product = ByteBuffer.wrap(file)
                .position(128)
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer();
        assertEquals(32 * 32, product.remaining());
        for (int i = 0; i < 32 * 32; i++) {
            int first = i / 32 * 32;
            assertEquals(IntStream.range(first, first + 32).sum() * 0.5f, product.get(i));
        }
    }

    @Test
    void mandelbrotAndBlur() throws IOException {
        runCommandIn("examples/mandelbrot.cl");
        BufferedImage sharp = ImageIO.read(folder.resolve("mandelbrot.png").toFile());
        assertEquals(List.of(960, 640), List.of(sharp.getWidth(), sharp.getHeight()));
        assertEquals(0xff000000, sharp.getRGB(640, 320), "0 is in the set");
        assertEquals(0xff000000, sharp.getRGB(373, 320), "-1 is in the set");
        assertNotEquals(0xff000000, sharp.getRGB(773, 320), "0.5 is not");
        assertEquals(sharp.getRGB(450, 250), sharp.getRGB(450, 639 - 250), "the set is its own mirror image");

        runCommandIn("examples/blur.cl");
        Raster blurred = ImageIO.read(folder.resolve("blurred.png").toFile()).getRaster();
        for (int x = 4; x < 956; x++) {
            assertEquals(gaussianOfRed(sharp.getRaster(), x, 250), blurred.getSample(x, 250, 0), 0.6);
        }
    }

    @Test
    void theJavaExampleNeedsNoFlag() throws IOException, InterruptedException {
        Result result =
                Result.ofJava(folder, ROOT.resolve("examples/Scale.java").toString());
        assertEquals(0, result.status(), result.err());
        assertEquals("[10.0, 20.0, 30.0, 40.0]", result.out().strip());
        assertFalse(result.err().contains("restricted"), result.err());
    }

    private static double gaussianOfRed(Raster picture, int x, int y) {
        double sum = 0;
        double weights = 0;
        for (int dy = -4; dy <= 4; dy++) {
            for (int dx = -4; dx <= 4; dx++) {
                double weight = Math.exp(-(dx * dx + dy * dy) / 8.0);
                sum += weight * picture.getSample(x + dx, y + dy, 0);
                weights += weight;
            }
        }
        return sum / weights;
    }

    /** Files that the command reads or writes go to the test's folder. */
    private String runCommandIn(String file) throws IOException {
        Matcher command =
                Pattern.compile("(?m)^(?:// +)?\\./cruller (run .*)").matcher(Files.readString(ROOT.resolve(file)));
        assertTrue(command.find(), file);
        return Result.of(Arrays.stream(command.group(1).split(" +", -1))
                        .map(word -> word.startsWith("examples/")
                                ? ROOT.resolve(word).toString()
                                : word)
                        .map(word -> word.replaceFirst(
                                "(?=\\b\\w+\\.(png|npy)$)", Matcher.quoteReplacement(folder + File.separator)))
                        .toArray())
                .output();
    }
}
