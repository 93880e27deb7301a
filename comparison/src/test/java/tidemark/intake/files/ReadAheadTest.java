package tidemark.intake.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.errors.Refusal;

class ReadAheadTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2_000, 4_001})
    void everyItemComesInOrderAndThenTheEndOrTheFailure(int items) throws IOException {
        try (Cursor<Integer> whole = new ReadAhead<>(counting(items));
                Cursor<Integer> broken = new ReadAhead<>(counting(items).atEnd(() -> {
                    throw new Refusal("cut short");
                }))) {
            for (int item = 0; item < items; item++) {
                assertThat(List.of(whole.next(), broken.next())).containsOnly(item);
            }
            assertThat(whole.next()).isNull();
            assertThatThrownBy(broken::next).isInstanceOf(Refusal.class).hasMessage("cut short");
        }
    }

    private static Cursor<Integer> counting(int items) {
        Iterator<Integer> numbers = IntStream.range(0, items).iterator();
        return new Cursor<>() {
            @Override
            public Integer next() {
                return numbers.hasNext() ? numbers.next() : null;
            }

            @Override
            public void close() {}
        };
    }
}
