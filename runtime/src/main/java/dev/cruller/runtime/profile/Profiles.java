package dev.cruller.runtime.profile;

import dev.cruller.findings.files.FileFailures;
import dev.cruller.findings.files.FileNames;
import dev.cruller.findings.files.UserText;
import dev.cruller.frontend.options.Target;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;

/** Finds a profile among those that come with Cruller, or else in a file. */
public final class Profiles {
    public static final List<String> SHIPPED = List.of("minimum-1.2", "minimum-3.0", "desktop-gpu", "mobile-gpu");

    private static final int LARGEST_FILE = 16 << 20;

    private Profiles() {}

    /** A profile that chooses among the extensions and features of a target. */
    public static Profile load(String nameOrPath, Target all) throws InvalidProfileException {
        try (InputStream in = SHIPPED.contains(nameOrPath)
                ? Objects.requireNonNull(Profiles.class.getResourceAsStream(nameOrPath + ".profile"))
                : Files.newInputStream(FileNames.absolute(nameOrPath))) {
            byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
            if (bytes.length > LARGEST_FILE) {
                throw new InvalidProfileException(nameOrPath + ": a profile has at most " + LARGEST_FILE + " bytes");
            }
            return parse(nameOrPath, UserText.decode(bytes), all);
        } catch (NoSuchFileException | InvalidPathException e) {
            throw new InvalidProfileException(
                    "'" + nameOrPath + "' is neither a file nor one of " + String.join(", ", SHIPPED));
        } catch (IOException e) {
            throw new InvalidProfileException("cannot read " + nameOrPath + ": " + FileFailures.reason(e));
        }
    }

    /** The profile in a text, or that of the device in clinfo's output, which messages call by the name of a file. */
    public static Profile parse(String file, String text, Target all) throws InvalidProfileException {
        List<ClinfoDevice> devices = ClinfoDevice.listIn(file, text);
        if (devices.isEmpty()) {
            return new ProfileParser(file, all).parse(text, "");
        }
        Imitation imitation = new Imitation(file, devices, all);
        return new ProfileParser(file, all).parse(imitation.text(), imitation.unlike());
    }
}
