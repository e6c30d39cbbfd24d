(* A small solution of the specification, for the adapter's tests. *)
type joueur = Blanc | Noir
type case = Vide | Pion of joueur
type plateau = case array array

let opposant = function Blanc -> Noir | Noir -> Blanc
let wrap p v = let n = Array.length p in ((v mod n) + n) mod n
let plateau_case p x y = p.(wrap p x).(wrap p y)
let plateau_place p x y c = p.(wrap p x).(wrap p y) <- c
let plateau_copie p = Array.map Array.copy p
let directions = [ (-1, -1); (-1, 0); (-1, 1); (0, -1); (0, 1); (1, -1); (1, 0); (1, 1) ]

let flips p j (x, y) =
  let rec run (dx, dy) k seen =
    let a, b = (x + (k * dx), y + (k * dy)) in
    if k = Array.length p then seen (* a ring *)
    else match plateau_case p a b with
      | Vide -> []
      | Pion owner -> if owner = j then seen else run (dx, dy) (k + 1) ((a, b) :: seen)
  in
  List.concat_map (fun direction -> run direction 1 []) directions

let squares p = let n = Array.length p in List.init (n * n) (fun i -> (i / n, i mod n))
let coups p j = List.filter (fun (x, y) -> p.(x).(y) = Vide && flips p j (x, y) <> []) (squares p)

let joue_coup p j move =
  let after = plateau_copie p in
  List.iter (fun (x, y) -> plateau_place after x y (Pion j)) (move :: flips p j move);
  after

let lead count j = count j - count (opposant j)
let mobilite j p = lead (fun j -> List.length (coups p j)) j
let materiel j p = lead (fun j -> List.length (List.filter (fun (x, y) -> p.(x).(y) = Pion j) (squares p))) j
let evalue j p _ = mobilite j p + materiel j p

let children p j =
  match coups p j with
  | [] -> if coups p (opposant j) = [] then [] else [ p ]
  | moves -> List.map (joue_coup p j) moves

let rec minmax eval prof j p courant =
  let value child = minmax eval (prof - 1) j child (opposant courant) in
  match if prof = 0 then [] else List.map value (children p courant) with
  | [] -> eval j p courant
  | first :: rest -> List.fold_left (if courant = j then max else min) first rest

let alpha_beta eval prof j p courant =
  let rec search prof p courant alpha beta =
    let narrow (alpha, beta) child =
      if alpha >= beta then (alpha, beta)
      else
        let value = search (prof - 1) child (opposant courant) alpha beta in
        if courant = j then (max alpha value, beta) else (alpha, min beta value)
    in
    match if prof = 0 then [] else children p courant with
    | [] -> eval j p courant
    | boards -> (if courant = j then fst else snd) (List.fold_left narrow (alpha, beta) boards)
  in
  search prof p courant min_int max_int
