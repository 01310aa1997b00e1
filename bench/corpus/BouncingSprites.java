import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;

/** Mutable game objects: bouncing balls and short-lived sparks. */
public class BouncingSprites {
    static class Ball {
        int x;
        int y;
        int dx;
        int dy;

        void move() {
            x += dx;
            y += dy;
            if (x < 0 || x > 640) {
                dx = -dx;
            }
            if (y < 0 || y > 480) {
                dy = -dy;
            }
        }

        boolean touches(Ball other) {
            return Math.abs(x - other.x) < 20 && Math.abs(y - other.y) < 20;
        }
    }

    static class Spark {
        float height;
        float speed;
        int life = 60;

        boolean update(float dt) {
            speed -= 9.8f * dt;
            height += speed * dt;
            return --life > 0 && height >= 0;
        }
    }

    static long balls(int frames) {
        Ball[] balls = new Ball[40];
        for (int i = 0; i < balls.length; i++) {
            balls[i] = new Ball();
            balls[i].dx = 1 + i % 7;
            balls[i].dy = 1 + i % 5;
        }
        long touches = 0;
        for (int frame = 0; frame < frames; frame++) {
            for (int i = 0; i < balls.length; i++) {
                balls[i].move();
                if (i > 0 && balls[i].touches(balls[i - 1])) {
                    touches++;
                }
            }
        }
        return touches;
    }

    static long sparks(int frames) {
        Random random = new Random(6);
        List<Spark> alive = new ArrayList<>();
        long drawn = 0;
        for (int frame = 0; frame < frames; frame++) {
            Spark spark = new Spark();
            spark.speed = random.nextFloat() * 10;
            alive.add(spark);
            for (Iterator<Spark> it = alive.iterator(); it.hasNext(); ) {
                if (!it.next().update(0.02f)) {
                    it.remove();
                }
            }
            drawn += alive.size();
        }
        return drawn;
    }

    public static void main(String[] args) {
        System.out.println(balls(23_000));
        System.out.println(sparks(12_000));
    }
}
