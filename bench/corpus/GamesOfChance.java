import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Random games: dice, hands of cards and wandering prices. */
public class GamesOfChance {
    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    record Card(int rank, Suit suit) {}

    static long dice(int games) {
        Random random = new Random(10);
        int wins = 0;
        for (int game = 0; game < games; game++) {
            int point = random.nextInt(6) + random.nextInt(6) + 2;
            int roll;
            do {
                roll = random.nextInt(6) + random.nextInt(6) + 2;
            } while (roll != point && roll != 7);
            wins += roll == point ? 1 : 0;
        }
        return wins;
    }

    static long cards(int deals) {
        List<Card> deck = new ArrayList<>();
        for (Suit suit : Suit.values()) {
            for (int rank = 0; rank < 13; rank++) {
                deck.add(new Card(rank, suit));
            }
        }
        SplittableRandom random = new SplittableRandom(11);
        long score = 0;
        for (int deal = 0; deal < deals; deal++) {
            int[] ranks = new int[13];
            for (int i = 0; i < 5; i++) {
                deck.set(i, deck.set(random.nextInt(i, deck.size()), deck.get(i)));
            }
            for (Card card : deck.subList(0, 5)) {
                score += ranks[card.rank()]++ * 10 + card.suit().ordinal();
            }
        }
        return score;
    }

    static long prices(int days) {
        Random random = new Random(12);
        Deque<Double> window = new ArrayDeque<>();
        double price = 100;
        double total = 0;
        int above = 0;
        for (int day = 0; day < days; day++) {
            price += random.nextGaussian() + (100 - price) * 0.01;
            window.addLast(price);
            total += price;
            if (window.size() > 20) {
                total -= window.removeFirst();
            }
            if (price > total / window.size()) {
                above++;
            }
        }
        return above;
    }

    public static void main(String[] args) {
        System.out.println(dice(48_000));
        System.out.println(cards(16_000));
        System.out.println(prices(72_000));
    }
}
