package tidemark.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NaturalOrderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "app-1.log app-2.log app-10.log",
                "access.log.10.gz access.log.2.gz access.log.1 access.log",
                "access.log-20240114.gz access.log-20240115 access.log",
                "app.log.2024-01-14 app.log.2024-01-15 app.log",
                "app-2024-01-09.log app-2024-01-10.log.gz app-2024-01-11.log",
                "messages.2.gz messages.1 messages",
                "part.1 part.2 part.10"
            })
    void putsTheOldestFirst(String names) {
        List<String> expected = List.of(names.split(" ", -1));
        List<String> reversed = new ArrayList<>(expected);
        Collections.reverse(reversed);
        assertThat(NaturalOrder.sorted(reversed.stream().map(Path::of).toList()).stream()
                        .map(Path::toString))
                .containsExactlyElementsOf(expected);
    }
}
