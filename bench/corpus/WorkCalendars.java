import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Dates and times: counting days, adding durations, printing and parsing. */
public class WorkCalendars {
    static long workingDays(int days) {
        LocalDate start = LocalDate.of(1990, 1, 1);
        LocalDate end = start.plusDays(days);
        long count = 0;
        for (LocalDate day = start; day.isBefore(end); day = day.plusDays(1)) {
            DayOfWeek weekday = day.getDayOfWeek();
            if (weekday != DayOfWeek.SATURDAY && weekday != DayOfWeek.SUNDAY) {
                count++;
            } else if (day.getDayOfMonth() == 1) {
                count += ChronoUnit.MONTHS.between(start, day);
            }
        }
        return count;
    }

    static long shifts(int count) {
        Instant start = Instant.ofEpochSecond(1_600_000_000L);
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Instant end = start.plus(Duration.ofMinutes(400 + i % 120));
            sum += Duration.between(start, end).toMinutes() + end.atZone(ZoneOffset.ofHours(2)).getHour();
            start = end;
        }
        return sum;
    }

    static long stamps(int count) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);
        LocalDateTime time = LocalDateTime.of(2020, 2, 28, 23, 0);
        for (int i = 0; i < count; i++) {
            time = LocalDateTime.parse(time.plusSeconds(4567).format(format), format);
        }
        return time.toEpochSecond(ZoneOffset.UTC);
    }

    public static void main(String[] args) {
        System.out.println(workingDays(170_000));
        System.out.println(shifts(16_000));
        System.out.println(stamps(1500));
    }
}
