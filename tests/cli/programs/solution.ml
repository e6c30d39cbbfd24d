(* A small solution of the specification, for the adapter's tests. *)
type joueur = Blanc | Noir
type case = Vide | Pion of joueur
type plateau = case array array

let plateau_initial n =
  let cell x y = if x > 1 || y > 1 then Vide else if x = y then Pion Noir else Pion Blanc in
  Array.init n (fun x -> Array.init n (cell x))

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

let joue eval p j =
  let keep best move =
    let after = joue_coup p j move in
    let value = eval j after (opposant j) in
    match best with Some (most, _) when most >= value -> best | _ -> Some (value, after)
  in
  Option.map snd (List.fold_left keep None (coups p j))

let combat n eval_noir eval_blanc =
  let rec turn p j passes =
    if passes = 2 then p
    else match joue (if j = Noir then eval_noir else eval_blanc) p j with
      | Some after -> turn after (opposant j) 0
      | None -> turn p (opposant j) (passes + 1)
  in
  turn (plateau_initial n) Noir 0

let gagnant p = if materiel Noir p >= 0 then Noir else Blanc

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
