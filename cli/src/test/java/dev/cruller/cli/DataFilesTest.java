package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataFilesTest extends CommandFixture {
    private static final String COPY_IMAGE = """
            kernel void k(image2d_t in, sampler_t s, global float4 *out) {
                out[get_global_id(0)] = read_imagef(in, s, (int2)(get_global_id(0), 0));
            }""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1 | '<f4'  | False | (2,)   | 0000803f000000c0                 | float  | [1.0, -2.0]
            1 | '>f4'  | False | (2,)   | 3f800000c0000000                 | float  | [1.0, -2.0]
            2 | '<f8'  | False | (1,)   | 000000000000e03f                 | float  | [0.5]
            3 | '<i8'  | False | ()     | feffffffffffffff                 | short  | [-2]
            1 | '>u2'  | False | (1L,)  | ff00                             | int    | [65280]
            1 | '<u1'  | True  | (2, 3) | 010402050306                     | int    | [1, 2, 3, 4, 5, 6]
            1 | '<u1'  | False | (2, 3) | 010203040506                     | uchar3 | [(1, 2, 3), (4, 5, 6)]
            1 | '<b1'  | False | (2,)   | 0100                             | int    | [1, 0]
            1 | '<c8'  | False | (1,)   | 0000803f000000c0                 | float2 | [(1.0, -2.0)]
            """)
    void readsNpy(int version, String descr, String fortran, String shape, String hex, String type, String printed)
            throws IOException {
        assertEquals(
                "a = " + printed,
                echo(type, "@" + npy(version, descr, fortran, shape, hex)).output());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1 | '<f4'           | (2,)           | 0000803f | cut short
            1 | '<f4'           | (99999999999,) | 0000803f | cut short
            1 | '<f4'           | (1,)           | 0000003f | at index 0, 0.5 is not an integer
            1 | '<u4'           | (1,)           | ffffffff | 4294967295 is outside the range of int
            1 | '<U1'           | (1,)           | 41000000 | dtype 'U1'
            1 | [('x', '<i4')]  | (1,)           | 01000000 | structured array
            1 | '<i4'           | 1              | 01000000 | no valid 'shape'
            4 | '<i4'           | (1,)           | 01000000 | version 4
            """)
    void namesWhatIsWrongWithAnNpyFile(int version, String descr, String shape, String hex, String cause)
            throws IOException {
        echo("int", "@" + npy(version, descr, "False", shape, hex)).assertFails(1, cause);
    }

    @Test
    void writesNpyAsTheFormatPrescribes() throws IOException {
        Path file = folder.resolve("out.npy");
        assertEquals(
                "", echo("short3", "fill:1,2,-1:1x2", "--save", "a=" + file).output());
        byte[] expected = Files.readAllBytes(npy(1, "'<i2'", "False", "(2, 1, 3)", "01000200ffff01000200ffff"));
        assertArrayEquals(expected, Files.readAllBytes(file));
    }

    @Test
    void readsAndWritesRawBytes() throws IOException {
        Path file = folder.resolve("data.bin");
        echo("ushort", "1,258,3", "--save", "a=" + file).output();
        assertEquals("010002010300", HexFormat.of().formatHex(Files.readAllBytes(file)));
        assertEquals("a = [1, 0, 2, 1, 3, 0]", echo("uchar", "@" + file).output());
        echo("int", "@" + file).assertFails(1, "6 bytes are not a whole number of elements of 4 bytes");
        echo("int", "@" + Files.writeString(folder.resolve("data.csv"), "1,2\n"))
                .assertFails(1, "it holds text");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.25",
                "1 2\n",
                "1.0\n1.0\n1.0\n",
                "1,5;2,5\r\n",
                "x\ty\r-1e-3\t2",
                "[1, 2, 3, 4]",
                "hello world\n",
                "x,y\n",
                "{\"a\":[1]}",
                "time in \u00b5s,value\n1,2\n",
                "{\"weights\": [0.25, 0.5, 0.75], \"bias\": true}"
            })
    void refusesTextUnderAnyNameAndInAnyEncoding(String text) throws IOException {
        for (byte[] bytes : List.of(
                text.getBytes(StandardCharsets.UTF_8),
                text.getBytes(StandardCharsets.ISO_8859_1),
                text.getBytes(StandardCharsets.UTF_16),
                ("\ufeff" + text).getBytes(StandardCharsets.UTF_8),
                ("\ufeff" + text).getBytes(StandardCharsets.UTF_16LE))) {
            echo("float", "@" + Files.write(folder.resolve("in.dat"), bytes)).assertFails(1, "it holds text");
        }
    }

    @Test
    void takesTextAsBytesAndOnRequest() throws IOException {
        Path file = Files.writeString(folder.resolve("in.txt"), "1 2\n");
        assertEquals("a = [49, 32, 50, 10]", echo("uchar", "@" + file).output());
        assertEquals("a = [" + 0x0a322031 + "]", echo("uint", "raw:@" + file).output());
    }

    @ParameterizedTest
    @CsvSource({
        "504b030414000000, ZIP",
        "1f8b080000000000, gzip",
        "89504e470d0a1a0a, PNG",
        "524946462400000057454250, WebP"
    })
    void refusesOtherFormatsByTheirSignature(String hex, String format) throws IOException {
        Path file = Files.write(folder.resolve("in.dat"), HexFormat.of().parseHex(hex));
        echo("int", "@" + file).assertFails(1, format);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            float  | fill:0.7:1000     | 333?
            float  | 0.7,0.9,11.2,14.4 | 333?fff?
            float  | fill:2867.2:4     | 333E
            float  | fill:34.55:4      | 33
            ushort | fill:12336:64     | 0000
            half   | fill:3.064:64     | !B!B
            """)
    void rawNumbersMayBePrintableAndHaveAnyName(String type, String value, String start) throws IOException {
        Path file = folder.resolve("saved.dat");
        String printed =
                echo(type, value, "--print", "a", "--save", "a=" + file).output();
        assertTrue(Files.readString(file, StandardCharsets.ISO_8859_1).startsWith(start));
        Path renamed = Files.move(file, folder.resolve("saved.txt"));
        assertEquals(printed, echo(type, "@" + renamed, "--print", "a").output());
    }

    @Test
    void refusesAnImpossibleSaveBeforeRunning() {
        echo("int", "zeros", "--save", "a=" + folder.resolve("absent/a.npy")).assertFails(1, "there is no folder");
        echo("uchar", "zeros", "--save", "a=" + folder.resolve("a.png")).assertFails(1, "a size like 640x480");
        echo("pair", "zeros", "--save", "a=" + folder.resolve("a.npy")).assertFails(1, "use raw bytes");
    }

    @ParameterizedTest
    @ValueSource(ints = {BufferedImage.TYPE_3BYTE_BGR, BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_BYTE_INDEXED})
    void readsColourPictures(int type) throws IOException {
        BufferedImage picture = new BufferedImage(1, 1, type);
        picture.setRGB(0, 0, 0xff_ff3300);
        String file = "@" + png(picture);
        assertEquals("a = [(255, 51, 0, 255)]", echo("uchar4", file).output());
        assertEquals(
                "out = [(1.0, 0.2, 0.0, 1.0)]",
                run(COPY_IMAGE, "-g", "1", "in=" + file, "s=nearest", "out=zeros")
                        .output());
        echo("uchar", file).assertFails(1, "in colour");
    }

    @Test
    void keepsGreyLevelsAsTheyAreStored() throws IOException {
        BufferedImage picture = new BufferedImage(2, 1, BufferedImage.TYPE_BYTE_GRAY);
        picture.getRaster().setPixels(0, 0, 2, 1, new int[] {51, 255});
        Path saved = folder.resolve("saved.png");
        assertEquals(
                "a = [0.2, 1.0]",
                echo("float", "@" + png(picture), "--print", "a", "--save", "a=" + saved)
                        .output());
        assertArrayEquals(
                new int[] {51, 255}, ImageIO.read(saved.toFile()).getRaster().getPixels(0, 0, 2, 1, new int[2]));
    }

    @Test
    void makesImagesFromArrays() throws IOException {
        Path array = npy(1, "'<f4'", "False", "(1, 1)", "00000040");
        assertEquals(
                "out = [(2.0, 0.0, 0.0, 1.0), (0.0, 0.0, 0.0, 1.0)]",
                run(COPY_IMAGE, "-g", "2", "in=@" + array, "s=clamp", "out=zeros")
                        .output());
        run(COPY_IMAGE, "-g", "2", "in=image", "s=clamp", "out=zeros").assertFails(1, "needs 2 dimensions");
        run(COPY_IMAGE, "-g", "2", "in=image:2x2", "s=smooth", "out=zeros").assertFails(1, "'smooth' is none of");
        echo("uchar4", "@" + Files.writeString(folder.resolve("text.png"), "text"))
                .assertFails(1, "not a picture");
    }

    private Path png(BufferedImage picture) throws IOException {
        Path file = folder.resolve("picture.png");
        ImageIO.write(picture, "png", file.toFile());
        return file;
    }

    /** The magic, the version, the header's length, a header padded to 64 bytes, and the data. */
    private Path npy(int version, String descr, String fortran, String shape, String hex) throws IOException {
        int start = version == 1 ? 10 : 12;
        String fields = "{'descr': " + descr + ", 'fortran_order': " + fortran + ", 'shape': " + shape + ", }";
        String header = fields + " ".repeat(127 - start - fields.length()) + "\n";
        byte[] data = HexFormat.of().parseHex(hex);
        ByteBuffer file = ByteBuffer.allocate(128 + data.length).order(ByteOrder.LITTLE_ENDIAN);
        file.put(HexFormat.of().parseHex("934e554d5059"))
                .putShort((short) version)
                .putShort((short) header.length());
        file.position(start).put(header.getBytes(StandardCharsets.US_ASCII)).put(data);
        return Files.write(folder.resolve("in.npy"), file.array());
    }
}
