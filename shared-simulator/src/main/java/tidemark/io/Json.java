package tidemark.io;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import tidemark.errors.Refusal;

/** Our own records as JSON. */
public final class Json {
    public static final ObjectMapper MAPPER =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private static final ObjectReader EXACT = MAPPER.reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);

    private Json() {}

    /** Keeps every digit of a number. */
    public static JsonNode exactly(String text) {
        try {
            return EXACT.readTree(text);
        } catch (JsonProcessingException malformed) {
            throw new Refusal("Not JSON: " + text, malformed);
        }
    }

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
