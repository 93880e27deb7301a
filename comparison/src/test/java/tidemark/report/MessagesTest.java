package tidemark.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Fixtures;
import tidemark.notation.Durations;

class MessagesTest {
    @Test
    void frenchHasEverySentenceWithTheSameSlots() {
        Map<String, String> english = new Messages(Messages.Language.EN).startingWith("");
        Map<String, String> french = new Messages(Messages.Language.FR).startingWith("");

        assertThat(french.keySet()).isEqualTo(english.keySet());
        english.forEach(
                (key, sentence) -> assertThat(slots(french.get(key))).as(key).isEqualTo(slots(sentence)));
    }

    @Test
    void numbersFollowTheLanguageAndNotTheMachine() {
        assertThat(new Messages(Messages.Language.EN).count(12_000, "line")).isEqualTo("12,000 lines");
        assertThat(new Messages(Messages.Language.FR).percent(0.351)).isEqualTo("35,1\u00A0%");
        assertThat(new Messages(Messages.Language.FR)
                        .text(Duration.ofMillis(90_005))
                        .replace('\u00A0', ' '))
                .isEqualTo("1 min 30 s 5 ms");
    }

    @Test
    void usersTextCannotSteerTheTerminal() {
        assertThat(Console.harmless("/a\u001B[2J\r\u202Eé")).isEqualTo("/a\\u001b[2J\\u000d\\u202eé");
    }

    private static List<String> slots(String sentence) {
        return Pattern.compile("%(\\d\\$)?s")
                .matcher(sentence)
                .results()
                .map(MatchResult::group)
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"16h58s, 16h0m58s", "1d5s, 1d0h0m5s", "2m30s, 2m30s", "1h2m, 1h2m"})
    void aDurationSkipsNoUnit(String duration, String text) {
        assertThat(Fixtures.ENGLISH.text(Durations.parse(duration))).isEqualTo(text);
    }
}
