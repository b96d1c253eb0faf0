package dev.cruller.conformance.report;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.NamePattern;
import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.Shard;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.TestedDevice;
import dev.cruller.conformance.TextFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;

/** The stored form of a report. */
public final class JsonReport {
    private static final String FORMAT = "cruller-conformance";
    private static final int VERSION = 1;

    private JsonReport() {}

    public static String write(Report report) {
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        json.addProperty("version", VERSION);
        json.addProperty("label", report.label());
        json.add("device", write(report.device()));
        json.addProperty("selection", report.selection());
        json.addProperty("shard", report.shard().toString());
        JsonArray missing = new JsonArray();
        report.missingShards().forEach(missing::add);
        json.add("missingShards", missing);
        json.addProperty("ok", report.problems().isEmpty());
        JsonArray results = new JsonArray();
        report.results().forEach(result -> results.add(write(result)));
        json.add("results", results);
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(json) + "\n";
    }

    private static JsonObject write(TestedDevice device) {
        JsonObject json = new JsonObject();
        json.addProperty("platformIndex", device.platformIndex());
        json.addProperty("platform", device.platform());
        json.addProperty("index", device.index());
        json.addProperty("name", device.name());
        json.addProperty("version", device.version());
        json.addProperty("driver", device.driver());
        json.addProperty("type", device.type());
        return json;
    }

    private static JsonObject write(Result result) {
        JsonObject json = new JsonObject();
        json.addProperty("name", result.name());
        json.addProperty("status", result.outcome().status().label());
        json.addProperty("verdict", result.verdict().label());
        json.addProperty("millis", result.millis());
        json.addProperty("message", result.outcome().message());
        json.addProperty("output", result.outcome().output());
        json.addProperty("rerun", result.rerun());
        Expectation expectation = result.expectation();
        if (expectation != null) {
            json.addProperty("expected", expectation.kind().label());
            json.addProperty("reason", expectation.reason());
        }
        return json;
    }

    public static Report read(Path file) {
        String text = TextFiles.read(file);
        try {
            JsonObject json = object(JsonParser.parseString(text));
            if (!text(json, "format").equals(FORMAT)) {
                throw new JsonParseException("its format is '" + text(json, "format") + "'");
            }
            if (field(json, "version").getAsInt() != VERSION) {
                throw new ConformanceException(file + ": this release reads version " + VERSION + " of the format, not "
                        + text(json, "version"));
            }
            return new Report(
                    text(json, "label"),
                    device(object(field(json, "device"))),
                    text(json, "selection"),
                    Shard.parse(text(json, "shard")),
                    field(json, "missingShards").getAsJsonArray().asList().stream()
                            .map(JsonElement::getAsInt)
                            .toList(),
                    field(json, "results").getAsJsonArray().asList().stream()
                            .map(result -> result(object(result)))
                            .toList());
        } catch (JsonParseException
                | IllegalStateException
                | IllegalArgumentException
                | UnsupportedOperationException e) {
            String why =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw new ConformanceException(
                    file + " is not a report written by --json: "
                            + why.lines().findFirst().orElse(""),
                    e);
        }
    }

    private static TestedDevice device(JsonObject json) {
        return new TestedDevice(
                field(json, "platformIndex").getAsInt(),
                text(json, "platform"),
                field(json, "index").getAsInt(),
                text(json, "name"),
                text(json, "version"),
                text(json, "driver"),
                field(json, "type").getAsLong());
    }

    private static Result result(JsonObject json) {
        String name = text(json, "name");
        Status status = Arrays.stream(Status.values())
                .filter(known -> known.label().equals(text(json, "status")))
                .findFirst()
                .orElseThrow(() -> new JsonParseException(name + " has an unknown status"));
        Expectation expectation = null;
        if (json.has("expected")) {
            Expectation.Kind kind = Expectation.Kind.of(text(json, "expected"))
                    .orElseThrow(() -> new JsonParseException(name + " has an unknown expectation"));
            expectation = new Expectation(kind, new NamePattern(name), text(json, "reason"));
        }
        Outcome outcome = new Outcome(status, text(json, "message"), text(json, "output"));
        return new Result(name, outcome, field(json, "millis").getAsLong(), expectation, text(json, "rerun"));
    }

    private static JsonObject object(JsonElement element) {
        if (!element.isJsonObject()) {
            throw new JsonParseException("an object is missing");
        }
        return element.getAsJsonObject();
    }

    private static String text(JsonObject json, String name) {
        return field(json, name).getAsString();
    }

    private static JsonElement field(JsonObject json, String name) {
        JsonElement value = json.get(name);
        if (value == null || value.isJsonNull()) {
            throw new JsonParseException("'" + name + "' is missing");
        }
        return value;
    }
}
