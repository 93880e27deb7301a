package tidemark.files;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import tidemark.text.Refusal;

/** Our own records as JSON. */
public final class Json {
    public static final ObjectMapper MAPPER =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private Json() {}

    public static <T> T read(Path file, Class<T> type) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return MAPPER.readValue(bytes, type);
        } catch (JacksonException malformed) {
            throw new Refusal(
                    file + " is not the JSON that it should be: " + malformed.getOriginalMessage(), malformed);
        }
    }

    public static void write(Path file, Object content) throws IOException {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
        String json = MAPPER.writer(layout).writeValueAsString(content);
        Disk.replace(file, text -> text.append(json).append('\n'));
    }
}
