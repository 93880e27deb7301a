package tidemark.recording;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import tidemark.format.Disk;
import tidemark.job.Refusal;

/** The JSON files of a run folder. */
public final class Json {
    public static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    public static JsonNode read(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return MAPPER.readTree(bytes);
        } catch (JacksonException malformed) {
            throw new Refusal(file + " is not valid JSON: " + malformed.getOriginalMessage(), malformed);
        }
    }

    public static void write(Path file, JsonNode content) throws IOException {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
        Disk.replace(
                file,
                text -> text.append(MAPPER.writer(layout).writeValueAsString(content))
                        .append('\n'));
    }
}
