package tidemark.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tidemark.intake.formats.Yaml;
import tidemark.io.Disk;

/** What a scenario or a chapter says of itself, in one language. A text with no translation stays as it is. */
public record Caption(String title, String teaches) {
    static final List<String> FIELDS = List.of("title", "teaches", "fr");

    public static Caption of(Path file, Locale language) throws IOException {
        return of(Yaml.read(file, Files.newInputStream(file)).entries(), Disk.name(file), language);
    }

    static Caption of(Map<String, Yaml> fields, String untitled, Locale language) {
        Map<String, Yaml> texts = new HashMap<>(fields);
        Map<String, Yaml> french = fields.containsKey("fr") ? fields.get("fr").fields(FIELDS.subList(0, 2)) : Map.of();
        texts.putAll(language.equals(Locale.FRENCH) ? french : Map.of());
        return new Caption(
                texts.containsKey("title") ? texts.get("title").text() : untitled,
                texts.containsKey("teaches")
                        ? texts.get("teaches").text().strip().replace('\n', ' ')
                        : "");
    }
}
