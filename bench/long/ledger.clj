(ns ledger
  "A ledger of persistent maps, an index of text, symbolic derivatives and the game of life."
  (:require [clojure.edn :as edn]
            [clojure.set :as set]
            [clojure.string :as string]
            [clojure.walk :as walk])
  (:import java.util.Random))

(defn pick [^Random random choices]
  (nth choices (.nextInt random (count choices))))

(defprotocol Posting
  (post [this accounts]))

(defrecord Deposit [to amount]
  Posting
  (post [_ accounts] (update-in accounts [to :balance] (fnil + 0) amount)))

(defrecord Transfer [from to amount]
  Posting
  (post [_ accounts]
    (if (< (get-in accounts [from :balance] 0) amount)
      (update-in accounts [from :refused] (fnil conj []) amount)
      (-> accounts
          (update-in [from :balance] - amount)
          (update-in [to :balance] (fnil + 0) amount)))))

(defn books [^Random random]
  (let [accounts (atom {})
        account #(.nextInt random 300)]
    (dotimes [_ 3000]
      (let [amount (inc (.nextInt random 500))
            posting (if (.nextBoolean random) (->Deposit (account) amount) (->Transfer (account) (account) amount))]
        (swap! accounts #(post posting %))))
    (into (sorted-map)
          (for [[band members] (group-by #(quot (:balance % 0) 250) (vals @accounts))]
            [band {:mean (/ (transduce (keep :balance) + members) (count members))
                   :refused (vec (sort (mapcat :refused members)))}]))))

(defn concordance [text]
  (let [lines (mapv #(re-seq #"\w+" (string/lower-case %)) (string/split-lines text))
        index (apply merge-with set/union (map-indexed (fn [n words] (zipmap words (repeat #{n}))) lines))
        common (->> (apply concat lines) frequencies (sort-by (juxt (comp - val) key)) (take 12) (map key))]
    (for [[a b] (partition 2 1 common)]
      [(string/capitalize a) (sort (set/intersection (index a) (index b)))])))

(defmulti derivative #(if (seq? %) (first %) :leaf))
(defmethod derivative :leaf [leaf] (if (= leaf 'x) 1 0))
(defmethod derivative '+ [[_ a b]] (list '+ (derivative a) (derivative b)))
(defmethod derivative '* [[_ a b]] (list '+ (list '* (derivative a) b) (list '* a (derivative b))))

(defn formula [random depth]
  (if (zero? depth)
    (pick random '[x x 1 2 3])
    (list (pick random '[+ *]) (formula random (dec depth)) (formula random (dec depth)))))

(defn value-at [x form]
  (walk/postwalk #(cond (= % 'x) x (seq? %) (apply ({'+ +' '* *'} (first %)) (rest %)) :else %) form))

(defn generation [cells]
  (set (for [[cell n] (frequencies (for [[x y] cells dx [-1 0 1] dy [-1 0 1] :when (not= 0 dx dy)] [(+ x dx) (+ y dy)]))
             :when (or (= n 3) (and (= n 2) (cells cell)))]
         cell)))

(defn work [round text]
  (let [random (Random. round)
        cells (set (repeatedly 200 #(vector (.nextInt random 24) (.nextInt random 24))))
        report [(books random)
                (concordance text)
                (value-at 2/3 (derivative (derivative (formula random 6))))
                (mapv count (take 10 (iterate generation cells)))]]
    (assert (= report (edn/read-string (pr-str report))))
    (pr-str report)))
