package dev.cruller.runtime.profile;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One device in the output of {@code clinfo --json} or {@code clinfo --raw}.
 *
 * @param answers by the name of the query, as {@code --raw} prints them; those that failed are left out
 */
record ClinfoDevice(Map<String, String> answers) {
    private static final Pattern RAW_LINE =
            Pattern.compile("(\\[[^\\]]*/\\d+]|)\\s*(CL_(?:DEVICE|KERNEL)_\\w+)\\s*(.*)");

    /** How clinfo prints a query that failed. */
    private static final Pattern FAILED = Pattern.compile("<.*: error -?\\d+>");

    /** None if the text is no output of clinfo's. */
    static List<ClinfoDevice> listIn(String file, String text) throws InvalidProfileException {
        String plain = text.replace('\u00a0', ' ').strip();
        if (plain.startsWith("{")) {
            return ofJson(file, plain);
        }
        List<ClinfoDevice> devices = ofRaw(plain);
        if (devices.isEmpty() && plain.contains("#PLATFORMS")) {
            throw noDevice(file);
        }
        return devices;
    }

    /** Two platforms may have one label, so a device also ends where a query comes again. */
    private static List<ClinfoDevice> ofRaw(String text) {
        List<ClinfoDevice> devices = new ArrayList<>();
        String label = null;
        for (String line : text.lines().toList()) {
            Matcher parts = RAW_LINE.matcher(line.strip());
            if (!parts.matches()) {
                continue;
            }
            if (!parts.group(1).equals(label)
                    || (parts.group(2).equals("CL_DEVICE_NAME")
                            && devices.getLast().answers.containsKey("CL_DEVICE_NAME"))) {
                devices.add(new ClinfoDevice(new HashMap<>()));
                label = parts.group(1);
            }
            devices.getLast().put(parts.group(2), parts.group(3));
        }
        return devices;
    }

    private static List<ClinfoDevice> ofJson(String file, String text) throws InvalidProfileException {
        List<ClinfoDevice> devices = new ArrayList<>();
        try {
            for (JsonElement platform : elements(JsonParser.parseString(text), "devices")) {
                for (JsonElement online : elements(platform, "online")) {
                    ClinfoDevice device = new ClinfoDevice(new HashMap<>());
                    online.getAsJsonObject().asMap().forEach((query, answer) -> device.put(query, words(answer)));
                    devices.add(device);
                }
            }
        } catch (JsonParseException | IllegalStateException | StackOverflowError e) {
            Matcher place = Pattern.compile("line \\d+ column \\d+").matcher(String.valueOf(e.getMessage()));
            throw new InvalidProfileException(file + ": it is cut short, or not the output of clinfo --json"
                    + (place.find() ? " (at " + place.group() + ")" : ""));
        }
        if (devices.isEmpty()) {
            throw noDevice(file);
        }
        return devices;
    }

    private static List<JsonElement> elements(JsonElement parent, String name) {
        return parent.getAsJsonObject().get(name) instanceof JsonArray array ? array.asList() : List.of();
    }

    /** A bit field is an object with a list of names, and a list of versions is one with a member for each name. */
    private static String words(JsonElement answer) {
        return switch (answer) {
            case JsonArray list ->
                list.asList().stream().map(ClinfoDevice::words).collect(Collectors.joining(" "));
            case JsonObject object ->
                object.asMap().entrySet().stream()
                        .map(member -> member.getValue().isJsonArray() ? words(member.getValue()) : member.getKey())
                        .collect(Collectors.joining(" "));
            case JsonPrimitive value when value.isBoolean() -> value.getAsBoolean() ? "CL_TRUE" : "CL_FALSE";
            case JsonPrimitive value -> value.getAsString();
            default -> "";
        };
    }

    private static InvalidProfileException noDevice(String file) {
        return new InvalidProfileException(file + ": clinfo has listed no device in it");
    }

    private void put(String query, String answer) {
        if (!FAILED.matcher(answer).find()) {
            answers.put(query, answer.replaceAll("\\s+", " ").strip());
        }
    }

    /** Empty if the device gave no answer. */
    String text(String query) {
        return answers.getOrDefault(query, "");
    }

    /** The names or numbers in a list or a bit field, without their versions. */
    List<String> words(String query) {
        return Pattern.compile("[\\s|]+")
                .splitAsStream(text(query).replaceAll(":0x\\p{XDigit}+", ""))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    boolean has(String query, String word) {
        return words(query).contains(word);
    }
}
