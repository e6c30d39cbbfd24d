
;;
(* Lets `othorro verify --against` question your solution. Put this after your own code, however much is written:

     cat mine.ml adapter.ml > check.ml
     othorro verify --against 'ocaml check.ml' *)
#directory "+unix";;
#load "unix.cma";;

(* From here on, what your code prints goes nowhere, and the answers have the real output to themselves. *)
let othorro_answers = Unix.out_channel_of_descr (Unix.dup Unix.stdout)
let () = Unix.dup2 (Unix.openfile "/dev/null" [ Unix.O_WRONLY ] 0) Unix.stdout

(* A function that does not exist yet is defined here, to raise Unwritten. *)
exception Unwritten
let othorro_written : string list ref = ref []
let () =
  let run code =
    let path, file = Filename.open_temp_file "othorro" ".ml" in
    output_string file code;
    close_out file;
    Topdirs.dir_use Format.str_formatter path;
    Sys.remove path
  in
  let provide name =
    run (Printf.sprintf "let () = ignore %s; othorro_written := %S :: !othorro_written" name name);
    if not (List.mem name !othorro_written) then run (Printf.sprintf "let %s _ = raise Unwritten" name)
  in
  List.iter provide
    [ "plateau_initial"; "opposant"; "plateau_case"; "coups"; "plateau_copie"; "joue_coup"; "mobilite"; "materiel";
      "evalue"; "joue"; "combat"; "gagnant"; "minmax"; "alpha_beta" ]
;;

(* Warning 20 would be about the arguments of an unwritten function. *)
let[@warning "-20"] () =
  let side text = if text = "X" then Noir else Blanc and int = int_of_string in
  let other j = if j = Noir then Blanc else Noir in
  let board text =
    let n = int_of_float (sqrt (float_of_int (String.length text))) in
    let read_cell = function 'X' -> Pion Noir | 'O' -> Pion Blanc | _ -> Vide in
    Array.init n (fun x -> Array.init n (fun y -> read_cell text.[(x * n) + y]))
  in
  let write_cell = function Pion Noir -> "X" | Pion Blanc -> "O" | Vide -> "-" in
  let write_board p = String.concat "" (List.map write_cell (Array.to_list (Array.concat (Array.to_list p)))) in
  let moves b j =
    let p = board b in
    let play (x, y) =
      let after = write_board (joue_coup p j (x, y)) in
      if write_board p <> b then failwith "coups or joue_coup changed the board that it was given";
      Printf.sprintf "%d,%d=%s" x y after
    in
    if List.mem "joue_coup" !othorro_written then String.concat " " (List.map play (coups p j)) else "?"
  in
  let copy p =
    let copied = plateau_copie p in
    Array.iter (fun row -> Array.fill row 0 (Array.length row) Vide) p;
    write_board copied
  in
  let rec perft p j depth =
    let wrap v = let n = Array.length p in ((v mod n) + n) mod n in
    if depth = 0 then 1
    else match List.sort_uniq compare (List.map (fun (x, y) -> (wrap x, wrap y)) (coups p j)) with
      | [] -> if coups p (other j) = [] then 1 else perft p (other j) (depth - 1)
      | moves -> List.fold_left (fun sum move -> sum + perft (joue_coup p j move) (other j) (depth - 1)) 0 moves
  in
  let value_for search b s depth j =
    let evaluations = ref 0 in
    let value = search (fun j p next -> incr evaluations; evalue j p next) (int depth) (side j) (board b) (side s) in
    Printf.sprintf "%d %d" value !evaluations
  in
  let answer = function
    | [ "start"; n ] -> write_board (plateau_initial (int n))
    | [ "opponent"; s ] -> write_cell (Pion (opposant (side s)))
    | [ "cell"; b; x; y ] -> write_cell (plateau_case (board b) (int x) (int y))
    | [ "copy"; b ] -> copy (board b)
    | [ "moves"; b; s ] -> moves b (side s)
    | [ "perft"; b; s; depth ] -> string_of_int (perft (board b) (side s) (int depth))
    | [ "mobility"; b; s ] -> string_of_int (mobilite (side s) (board b))
    | [ "material"; b; s ] -> string_of_int (materiel (side s) (board b))
    | [ "evaluation"; b; s ] -> string_of_int (evalue (side s) (board b) (other (side s)))
    | [ "greedy"; b; s ] -> (match joue evalue (board b) (side s) with Some p -> write_board p | None -> "")
    | [ "combat"; n ] -> write_board (combat (int n) evalue evalue)
    | [ "winner"; b ] -> write_cell (Pion (gagnant (board b)))
    | [ "minmax"; b; s; depth ] -> string_of_int (minmax evalue (int depth) (side s) (board b) (side s))
    | [ "alphabeta"; b; s; depth ] -> string_of_int (alpha_beta evalue (int depth) (side s) (board b) (side s))
    | [ "minmax-for"; b; s; depth; j ] -> value_for minmax b s depth j
    | [ "alphabeta-for"; b; s; depth; j ] -> value_for alpha_beta b s depth j
    | _ -> "?"
  in
  let further_kinds =
    [ ("start", "plateau_initial"); ("opponent", "opposant"); ("cell", "plateau_case"); ("copy", "plateau_copie");
      ("perft", "joue_coup"); ("mobility", "mobilite"); ("material", "materiel"); ("evaluation", "evalue");
      ("greedy", "joue"); ("combat", "combat"); ("winner", "gagnant"); ("minmax-for", "minmax");
      ("alphabeta-for", "alpha_beta") ]
    |> List.filter (fun (_, name) -> List.mem name !othorro_written)
  in
  let say line = Printf.fprintf othorro_answers "%s\n%!" line in
  (* The newline ends any line that your code left unfinished as it loaded. *)
  say (String.concat " " ("\nanswers" :: List.map fst further_kinds));
  try
    while true do
      let question = String.split_on_char ' ' (String.trim (input_line stdin)) in
      say (try answer question with
           | Unwritten -> "?"
           | Failure text when List.mem (String.lowercase_ascii text) [ "todo"; "à faire"; "a faire" ] -> "?")
    done
  with End_of_file -> ()
