package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.Settings;
import dev.cruller.findings.Check;
import dev.cruller.runtime.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What must follow the table of settings and the list of checks, and is not generated from them. */
class SettingsTableTest {
    @Test
    void eachSettingHasAFlagAndAJavaMethod() {
        String help = Result.of("exec", "--help").output();
        for (Setting<?> setting : Setting.all()) {
            boolean hasFlag = setting.topic() != Setting.Topic.PROCESS;
            assertEquals(hasFlag, help.contains("--" + setting.name() + "=" + setting.label()), setting.name());
            String method = setting.name().replace("-", "");
            assertEquals(
                    hasFlag && setting.topic() != Setting.Topic.HOSTS,
                    Stream.of(Settings.class.getMethods())
                            .anyMatch(candidate -> candidate.getName().equalsIgnoreCase(method)),
                    setting.name());
        }
    }

    @Test
    void theManualHasARowForEachSettingAndCheck() throws IOException {
        assertEquals(Setting.all().stream().map(Setting::name).sorted().toList(), rows("settings.md"));
        List<String> rows = rows("checks.md");
        for (Check check : Check.values()) {
            assertTrue(rows.contains(check.toString()), check.toString());
        }
    }

    private static List<String> rows(String page) throws IOException {
        return Pattern.compile("(?m)^\\| `([a-z-]+)` \\|")
                .matcher(Files.readString(Path.of("..", "docs", page)))
                .results()
                .map(row -> row.group(1))
                .sorted()
                .toList();
    }
}
