package tidemark.course.trips;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Fixtures;
import tidemark.errors.Refusal;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Unreadable;

class TripFilesTest {
    private static final List<String> CLEAN = List.of(
            "{\"PULocationID\":161,\"total_amount\":1234.50}",
            "{\"PULocationID\":7,\"total_amount\":-4.25}",
            "{\"PULocationID\":null,\"total_amount\":null}");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"PULocationID\":161,\"total_amount\":1234.5}\n{\"PULocationID\":7,\"total_amount\":-4.25}\n{\"PULocationID\":null}\n",
                "\uFEFF{\"pulocationid\":161.0,\"Total_Amount\":\"1234.5\"}\r\n\r\n{\"PULocationID\":\"7\",\"total_amount\":-4.250000001}\r\n{\"total_amount\":NaN}",
                "id,PULocationID,total_amount\n1,161,1234.5\n2,7,-4.25\n3,,\n",
                "\uFEFFTOTAL_AMOUNT,lpep_pickup_datetime,pulocationid\r\n\"$1,234.50\",x,161.0\r\n\r\n(4.25),x,7\r\n,x,",
                "Courses de février\n\nid;PULocationID;total_amount\n1;161;1 234,50\n2;7;-4,25\n;;\n3;;\n",
                "id\tPULocationID\ttotal_amount\n1\t161\t1234.5\n2\t7\t-4.25\n3\t\t\n"
            })
    void aFileAsPeopleSaveItGivesTheCleanTrips(String content) throws IOException {
        assertThat(entries(content))
                .map(entry -> ((Entry.Accepted) entry).record())
                .isEqualTo(CLEAN);
    }

    @Test
    void badRowsAreRejectedUnderTheirOwnLines() throws IOException {
        assertThat(
                        entries(
                                "note,PULocationID,total_amount\n\"two\nlines\",1,2\nx,1.5,2\nx,1,abc\nx,1\nx,1,2,50\nTotal,,4\n,,$\n"))
                .map(entry -> entry.line() + " " + (entry instanceof Entry.Rejected bad ? bad.reason() : "ok"))
                .containsExactly(
                        "2 ok",
                        "4 '1.5' is not a whole number of at most nine digits",
                        "5 'abc' is not a number",
                        "6 the row has 2 cells under 3 column names",
                        "7 the row has 4 cells under 3 column names",
                        "8 a spreadsheet's total, not a trip",
                        "9 '$' is a unit, not a number");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PULocationID;total_amount~1;5,20~1;1.234 | :3: '1.234' could have three decimals or a thousands separator
            a,PULocationID,b,total_amount~x,1,"y,2~z",7,y,3 | :2: a quote opens here
            a,PULocationID,b,total_amount~"x,1,y,2~z,7,y",3 | :2: a quote opens here
            PULocationID,fare_amount~1,2             | has no column total_amount
            a,b~1,2                                  | Its columns are: a, b
            [{"PULocationID":1}]                     | must be JSON Lines
            """)
    void whatIsAmbiguousOrMissingStopsTheRun(String content, String cause) {
        assertThatThrownBy(() -> entries(content.replace('~', '\n')))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    @Property(seed = "1")
    void anyCellIsANumberOrSaysWhyNot(@ForAll("cells") String cell) {
        try {
            BigDecimal number = Numbers.parse(cell, true);
            if (number != null) {
                assertThat(new BigDecimal(number.toPlainString())).isEqualByComparingTo(number);
                assertThat(cell).containsPattern("\\d");
            }
        } catch (Unreadable | Refusal refused) {
            assertThat(refused.getMessage()).contains("'" + cell + "'");
        }
    }

    @Provide
    Arbitrary<String> cells() {
        return Arbitraries.strings().withChars("0123456789.,-+eE ()$").ofMaxLength(10);
    }

    @Test
    void aZoneMayBeListedTwiceButNotInTwoBoroughs() throws IOException {
        Path zones = Files.writeString(
                folder.resolve("zones é.csv"), "Zones\r\nLocationID;Borough\r\n1;N/A\r\n2;Queens\r\n2;Queens");
        assertThat(BoroughModel.boroughs(ZoneFile.read(zones, Reading.USUAL))).isEqualTo(Map.of(1, "N/A", 2, "Queens"));

        Files.writeString(zones, "\r\n2;Bronx", StandardOpenOption.APPEND);
        assertThatThrownBy(() -> ZoneFile.read(zones, Reading.USUAL))
                .hasMessageContaining(
                        "zone 2 twice with different boroughs: Queens at zones é.csv:4 and Bronx at zones é.csv:6");
    }

    @Test
    void aBoroughIsOneWhateverItsCaseAndUnicodeForm() throws IOException {
        Path zones = Files.writeString(
                folder.resolve("zones.csv"), "LocationID,Borough\n1,Cité\n2,CITÉ\n3,Cite\u0301\n4,Cite");

        assertThat(BoroughModel.boroughs(ZoneFile.read(zones, Reading.USUAL)))
                .isEqualTo(Map.of(1, "Cité", 2, "Cité", 3, "Cité", 4, "Cite"));
    }

    private List<Entry> entries(String content) throws IOException {
        return Fixtures.entries(
                new TripFormat(Reading.USUAL, false), Files.writeString(folder.resolve("trips [1].txt"), content));
    }

    @Property(seed = "1")
    void aTripSurvivesBeingWrittenAndRead(
            @ForAll int zone, @ForAll int cents, @ForAll boolean hasZone, @ForAll boolean hasAmount)
            throws IOException {
        Trip trip = new Trip(hasZone ? zone : null, hasAmount ? BigDecimal.valueOf(cents, 2) : null);
        assertThat(Trip.fromJson(trip.toJson())).isEqualTo(trip);
    }
}
