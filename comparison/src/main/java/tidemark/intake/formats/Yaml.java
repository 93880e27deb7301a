package tidemark.intake.formats;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.io.Json;

/** A node of a YAML file. Values stay text, so that {@code 08:01:05} is no number, and every mistake has its line. */
public record Yaml(Path file, Node node) {
    public static final int MOST_CHARACTERS = new LoaderOptions().getCodePointLimit();

    public interface Parser<T> {
        T parse(String text) throws Unreadable;
    }

    public static Yaml read(Path file, InputStream bytes) {
        try (Reader text = new UnicodeReader(bytes)) {
            Node root = new org.yaml.snakeyaml.Yaml(new LoaderOptions()).compose(text);
            if (root == null) {
                throw new Refusal(file + " is empty.");
            }
            return new Yaml(file, root);
        } catch (MarkedYAMLException malformed) {
            String opened = malformed.getContextMark() == null
                    ? ""
                    : " (" + malformed.getContext() + " from line "
                            + (malformed.getContextMark().getLine() + 1) + ")";
            throw new Refusal(
                    file + ":" + (malformed.getProblemMark().getLine() + 1) + ": not valid YAML: "
                            + malformed.getProblem() + opened + ". A text with a colon in it needs quotes.",
                    malformed);
        } catch (YAMLException | IOException unreadable) {
            throw new Refusal(file + " is not UTF-8 YAML of at most 3 MB: " + Causes.describe(unreadable), unreadable);
        }
    }

    public long line() {
        return node.getStartMark().getLine() + 1L;
    }

    public Refusal mistake(String what) {
        return new Refusal(file + ":" + line() + ": " + what + (what.matches(".*[.?]") ? "" : "."));
    }

    public boolean isList() {
        return node instanceof SequenceNode;
    }

    public boolean isMap() {
        return node instanceof MappingNode;
    }

    /** A bare {@code null}, {@code ~} or nothing is null, and every other value is text. */
    public JsonNode json() {
        return json(0);
    }

    private JsonNode json(int depth) {
        if (depth > 50) {
            throw mistake("a value holds itself");
        }
        if (isList()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(items().stream().map(item -> item.json(depth + 1)).toList());
        }
        if (isMap()) {
            ObjectNode object = Json.MAPPER.createObjectNode();
            entries().forEach((name, value) -> object.set(name, value.json(depth + 1)));
            return object;
        }
        return node.getTag().equals(org.yaml.snakeyaml.nodes.Tag.NULL)
                ? NullNode.getInstance()
                : TextNode.valueOf(text());
    }

    /** A text as YAML, in quotes if it needs them. */
    public static String quote(String text) {
        return text.matches("[\\w./][\\w./@-]*+(?:[ :][\\w./@-]++)*+") && !text.equalsIgnoreCase("null")
                ? text
                : ascii(TextNode.valueOf(text).toString());
    }

    /** JSON is YAML, once the characters that YAML takes for breaks or forbids are escaped. */
    public static String ascii(String json) {
        return Pattern.compile("[\\x7F-\\x9F\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]")
                .matcher(json)
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
    }

    public String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw mistake("a single value is needed here");
    }

    public <T> T as(Parser<T> parser) {
        String text = text();
        try {
            return parser.parse(text);
        } catch (Unreadable | Refusal bad) {
            throw mistake(requireNonNull(bad.getMessage()));
        }
    }

    public List<Yaml> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream().map(item -> new Yaml(file, item)).toList();
        }
        throw mistake("a list is needed here; an empty one is []");
    }

    /** A value by itself is a list too, and no value an empty one. */
    public static List<Yaml> oneOrMore(@Nullable Yaml list) {
        return list == null ? List.of() : list.isList() ? list.items() : List.of(list);
    }

    public Map<String, Yaml> fields(List<String> known) {
        if (!isMap()) {
            throw mistake("fields are needed here, from: " + String.join(", ", known));
        }
        return entries(name -> {
            if (!known.contains(name.text())) {
                throw name.mistake(
                        "'" + name.text() + "' is not a field here. Choose from: " + String.join(", ", known));
            }
        });
    }

    /** Fields whose names are the user's own. */
    public Map<String, Yaml> entries() {
        return entries(name -> {});
    }

    private Map<String, Yaml> entries(Consumer<Yaml> check) {
        if (!(node instanceof MappingNode mapping)) {
            throw mistake("names with their values are needed here, such as {a: b}");
        }
        Map<String, Yaml> fields = new LinkedHashMap<>();
        for (NodeTuple field : mapping.getValue()) {
            Yaml name = new Yaml(file, field.getKeyNode());
            check.accept(name);
            if (fields.put(name.text(), new Yaml(file, field.getValueNode())) != null) {
                throw name.mistake("'" + name.text() + "' is given twice");
            }
        }
        return fields;
    }
}
