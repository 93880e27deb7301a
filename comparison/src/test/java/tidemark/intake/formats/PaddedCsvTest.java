package tidemark.intake.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.intake.files.Reading;

class PaddedCsvTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id, store, amount\n1, Le Havre, 5\n2, , 7\n",
                "id , store    , amount\r\n 1 , Le Havre ,      5\r\n 2 ,          ,      7 \r\n",
                "id; store; amount\n1; \"Le Havre\"; 5\n2; ; 7\n",
                "id\t store\t amount\n1\t Le Havre \t5\n2\t \t7\n"
            })
    void spacesAroundACellAreLayout(String text) throws IOException {
        try (Table table = open(text)) {
            assertThat(table.columns()).containsExactly("id", "store", "amount");
            assertThat(table.readAll(Table.Row::cells))
                    .containsExactly(List.of("1", "Le Havre", "5"), List.of("2", "", "7"));
        }
    }

    @Test
    void spacesInsideQuotesStay() throws IOException {
        try (Table table = open("id, store\n1, \" a, b \"\n2,\" \"\n")) {
            assertThat(table.readAll(row -> row.cells().get(1))).containsExactly(" a, b ", " ");
        }
    }

    private Table open(String text) throws IOException {
        return Table.open(Files.writeString(folder.resolve("sales.csv"), text), Reading.USUAL, List.of("store"));
    }
}
